// Matches regular expressions, which makes a program with much inlined code. Usage: patterns ROUNDS
#include <cstdio>
#include <cstdlib>
#include <map>
#include <regex>
#include <string>

int main(int, char **argv)
{
    std::map<std::string, long> seen;
    for (long round = 0; round < std::atol(argv[1]); round++) {
        const std::regex pattern("([a-z]+)[0-9]{1," + std::to_string(1 + round % 9) + "}(x|y)?");
        const std::string text = "row" + std::to_string(round * 7919) + "x column12y";
        for (std::sregex_iterator match(text.begin(), text.end(), pattern), end; match != end; ++match)
            seen[match->str()]++;
    }
    std::printf("%zu\n", seen.size());
}
