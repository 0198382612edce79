// Recursion, virtual calls, allocation, containers and a few exceptions. Usage: calls ROUNDS
#include <cstdio>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

namespace
{

struct Expression {
    virtual ~Expression() = default;
    virtual unsigned value(unsigned x) const = 0;
};
using Tree = std::unique_ptr<Expression>;

struct Variable : Expression {
    unsigned value(unsigned x) const override
    {
        return x;
    }
};

template <typename Operator> struct Operation : Expression {
    Tree left, right;
    Operation(Tree first, Tree second) : left(std::move(first)), right(std::move(second))
    {
    }
    unsigned value(unsigned x) const override
    {
        return Operator()(left->value(x), right->value(x + 1));
    }
};

Tree grow(int depth)
{
    if (depth < 2)
        return std::make_unique<Variable>();
    if (depth % 3)
        return std::make_unique<Operation<std::plus<>>>(grow(depth - 1), grow(depth - 2));
    return std::make_unique<Operation<std::multiplies<>>>(grow(depth - 1), grow(depth - 2));
}

[[gnu::noinline]] unsigned fibonacci(unsigned n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

} // namespace

int main(int argc, char **argv)
{
    std::map<std::string, unsigned> seen;
    unsigned sum = 0;
    for (int round = argc == 2 ? std::stoi(argv[1]) : 0; round > 0; round--) {
        const Tree tree = grow(14);
        for (unsigned x = 0; x < 30; x++)
            sum += ++seen[std::to_string(tree->value(x + round) % 1000)];
        try {
            sum += fibonacci(18 + round % 3) + seen.at("absent");
        } catch (const std::out_of_range &) {
            sum++;
        }
    }
    std::printf("%u\n", sum);
}
