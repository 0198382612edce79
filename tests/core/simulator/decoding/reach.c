/* The samples leave out only what no x86-64 program can hold. */
#include "decoding/cases.h"
#include "decoding/samples.h"
#include "support/testing.h"

static bool is_reached[ZYDIS_MNEMONIC_MAX_VALUE + 1];

static const char *note(const struct sample *sample)
{
    is_reached[sample->decoded.instruction.mnemonic] = true;
    return NULL;
}

static bool is_only_for_32_bits(ZydisMnemonic mnemonic)
{
    return is_spelt(mnemonic, "aa[adms]|da[as]|arpl|bound|into|jcxz|l[de]s|salc|"
                              "(push|pop)(ad?|fd)");
}

static bool is_only_for_knights_corner(ZydisMnemonic mnemonic)
{
    return is_spelt(mnemonic, "clevict.|delay|spflt|tzcnti|jkn?zd|vprefetch.*|"
                              "k(and|andnr?|concat.|extract|merge.*|mov|not|or|ortest|xn?or)|"
                              "v(loadunpack|packstore|movnr|gmax|gmin|fixupnan).*|"
                              "v.*(fxpnt|hint|23ps|233.|set[bcs]).*|v(addn|subr|scale|log2)p[sd]|"
                              "vp(adc|sbbr?|subr|cmplt|mulhu?|madd231)d|vpermf32x4");
}

void every_mnemonic_is_reached(void **state)
{
    check_every_sample(note);
    size_t missed = 0;
    for (ZydisMnemonic i = ZYDIS_MNEMONIC_INVALID + 1; i <= ZYDIS_MNEMONIC_MAX_VALUE; i++) {
        const bool is_possible = !is_only_for_32_bits(i) && !is_only_for_knights_corner(i);
        if (is_possible && !is_reached[i]) {
            print_message("%s was missed\n", ZydisMnemonicGetString(i));
            missed++;
        }
    }
    assert_int_equal(missed, 0);
}
