/* C++ names, from the demangler of the C++ runtime. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/profiling/symbols/names.h"
#include "cli/support/basics.h"

/* Its header is for C++ alone. */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
char *__cxa_demangle(const char *mangled, char *buffer, size_t *size, int *status);

static bool is_word_letter(char letter)
{
    const char lower = text_lower(letter);
    return (lower >= 'a' && lower <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
}

/* The new text is no longer than the old. */
static void replace_all(char *text, const char *old, const char *new)
{
    char *out = strstr(text, old);
    if (!out)
        return;
    for (const char *in = out; in;) {
        in += strlen(old);
        const char *next = strstr(in, old);
        const size_t length = next ? (size_t)(next - in) : strlen(in) + 1;
        out = mempcpy(out, new, strlen(new));
        out = (char *)memmove(out, in, length) + length;
        in = next;
    }
}

static void tidy(char *name)
{
    static const char *const spellings[][2] = {
        {"(anonymous namespace)::", ""},
        {"[abi:cxx11]", ""},
        {"::__cxx11::", "::"},
        {"std::__1::", "std::"},
        {"std::basic_string<char, std::char_traits<char>, std::allocator<char> >", "std::string"},
        {"std::string >", "std::string>"},
        {"operator\"\" ", "operator\"\""},
    };
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        replace_all(name, spellings[i][0], spellings[i][1]);
}

const char *cxx_tidied(struct text_pool *pool, const char *name)
{
    char *copy = strdup(name);
    pool->has_failed |= !copy;
    if (!copy)
        return "";
    tidy(copy);
    name = pool_text(pool, copy);
    free(copy);
    return name;
}

/* The length of "operator" with its signs, if that word begins here; otherwise 0. */
static size_t operator_length(const char *text, const char *at)
{
    const size_t word = strlen("operator");
    if (*at != 'o' || !begins_with(at, "operator") || is_word_letter(at[word]) ||
        (at > text && is_word_letter(at[-1])))
        return 0;
    /* A template's arguments may follow directly, as in operator==<int>. */
    static const char signs[] = "<=> <<= >>= ->* () [] -> ++ -- && || << >> <= >= == != += -= *= "
                                "/= %= &= |= ^= < > = ! + - * / % & | ^ ~ ,";
    for (size_t length = strnlen(at + word, strlen("<=>")); length; length--)
        if (span_is_one_of((struct span){at + word, length}, signs))
            return word + length;
    return word;
}

/* The length up to and with the closing bracket. Within parentheses, < and > may be operators. */
static size_t bracket_length(const char *start)
{
    size_t parentheses = 0, others = 0;
    const char *at = start;
    do {
        const size_t skipped = operator_length(start, at);
        if (*at == '(' || *at == '{')
            parentheses++;
        else if ((*at == ')' || *at == '}') && parentheses)
            parentheses--;
        else if (*at == '<' && !parentheses)
            others++;
        else if (*at == '>' && !parentheses && others)
            others--;
        at += skipped ? skipped : 1;
    } while (*at && (parentheses || others));
    return (size_t)(at - start);
}

static size_t qualifiers_length(const char *start)
{
    static const char *const qualifiers[] = {" const", " volatile", " &&", " &"};
    const char *at = start;
    for (size_t i = 0; i < sizeof qualifiers / sizeof *qualifiers; i++)
        if (begins_with(at, qualifiers[i]))
            at += strlen(qualifiers[i]);
    return (size_t)(at - start);
}

/* Writes a lambda's type as "{lambda#2}", and gives the length of its spelling; otherwise 0. */
static size_t put_lambda(char **out, const char *at)
{
    if (begins_with(at, "{lambda(")) {
        const char *number = at + strlen("{lambda");
        number += bracket_length(number);
        const size_t length = strspn(number, "#0123456789}");
        *out = mempcpy(stpcpy(*out, "{lambda"), number, length);
        return (size_t)(number - at) + length;
    }
    /* clang numbers those that no other unit can see, from 0. */
    const size_t digits = begins_with(at, "$_") ? strspn(at + 2, "0123456789") : 0;
    if (digits)
        *out += sprintf(*out, "{lambda#%lu}", strtoul(at + 2, NULL, 10) + 1);
    return digits ? 2 + digits : 0;
}

/* A lambda among a template's arguments is spelled like the lambda's own function. */
static char *put_part(char *out, const char *at, size_t length)
{
    for (const char *end = at + length; at < end;) {
        const size_t lambda_length = put_lambda(&out, at);
        if (lambda_length)
            at += lambda_length;
        else
            *out++ = *at++;
    }
    return out;
}

/* Leaves out the parameters. Gives where the name begins, after any return type. */
static const char *write_plain(char *plain, const char *text)
{
    const char *start = text;
    char *out = plain;
    for (const char *at = text; *at;) {
        size_t length = put_lambda(&out, at);
        if (length) {
            at += length;
            at += begins_with(at, "::operator()") ? strlen("::operator()") : 0;
        } else if (*at == ' ') {
            out = plain;
            start = ++at;
        } else if (*at == '(') {
            at += bracket_length(at);
            at += qualifiers_length(at);
        } else {
            length = operator_length(text, at);
            /* The space of "operator new" or "operator< <int>" ends no return type. */
            if (length && at[length] == ' ')
                while (at[length] && at[length] != '(')
                    length += at[length] == '<' ? bracket_length(at + length) : 1;
            if (!length)
                length = *at == '<' || *at == '{' ? bracket_length(at) : 1;
            out = put_part(out, at, length);
            at += length;
        }
    }
    *out = '\0';
    return start;
}

bool cxx_name(struct text_pool *pool, const char *mangled, struct function_name *name)
{
    enum { OUT_OF_MEMORY = -1, MOST_GROWTH = sizeof "{lambda#1}" / 2 };
    if (!begins_with(mangled, "_Z"))
        return false;
    int status = 0;
    char *text = __cxa_demangle(mangled, NULL, NULL, &status);
    char *plain = text ? malloc(MOST_GROWTH * strlen(text) + 1) : NULL;
    pool->has_failed |= status == OUT_OF_MEMORY || (text && !plain);
    const bool is_demangled = plain;
    if (is_demangled) {
        tidy(text);
        const char *signature = write_plain(plain, text);
        /* Such as "TLS init function for x", or a template that returns a pointer to a function
         * or to an array. */
        const bool is_unusual = !plain[0] || plain[0] == '[' || !strchr(text, '(');
        name->signature = pool_text(pool, is_unusual ? text : signature);
        name->plain = is_unusual ? name->signature : pool_text(pool, plain);
    }
    free(plain);
    free(text);
    return is_demangled;
}

bool is_external_cxx(const char *mangled)
{
    return begins_with(mangled, "_Z") && !begins_with(mangled, "_ZL") &&
           !begins_with(mangled, "_ZZ") && !strstr(mangled, "_GLOBAL__N_");
}

const char *cxx_abridged(struct text_pool *pool, const char *plain)
{
    enum { LONGEST_READABLE = 80 };
    static const char omitted[] = "<...>";
    char *abridged = strlen(plain) > LONGEST_READABLE ? malloc(strlen(plain) + 1) : NULL;
    if (!abridged)
        return plain;
    char *out = abridged;
    for (const char *at = plain; *at;) {
        size_t length = operator_length(plain, at);
        const bool is_list = !length && *at == '<';
        if (!length)
            length = is_list ? bracket_length(at) : 1;
        out = is_list && length > strlen(omitted) ? stpcpy(out, omitted) : mempcpy(out, at, length);
        at += length;
    }
    plain = pool_span(pool, (struct span){abridged, (size_t)(out - abridged)});
    free(abridged);
    return plain;
}
