#include <algorithm>
#include <map>
#include <string>
#include <vector>

#define APART __attribute__((noinline))
#define INLINED inline __attribute__((always_inline))

volatile double sink;

namespace ns {
struct Matrix {
    APART Matrix() { sink = 1; }
    APART ~Matrix() { sink = 2; }
    APART void multiply(const Matrix &) { sink = 3; }
    APART void at(int) { sink = 4; }
    APART void at(int) const { sink = 5; }
    APART bool operator<(const Matrix &) const { return sink > 6; }
    APART void operator()(int) { sink = 7; }
    APART operator unsigned int() const { return sink > 8; }
    INLINED void inlined() { sink = 9; } // at inlined
};

template <typename T> APART T twice(T x)
{
    sink = x;
    return x + x;
}

template <typename T> struct Box {};
template <typename T> APART bool operator==(const Box<T> &, int x) { return sink > x; }
template <typename T> APART bool operator<<(const Box<T> &, int x) { return sink < x; }
} // namespace ns

namespace {
struct Hidden {
    APART void work(int x) { sink = x + 10; }
    INLINED void inlined(int x) { sink = x + 11; }
};
} // namespace

APART static void local(int x) { sink = x + 12; }
APART static void local(const char *x) { sink = *x; }
APART void scale(double x) { sink = x + 13; }
APART void scale(float x) { sink = x + 14; }
APART std::string label() { return sink > 0 ? "a" : "b"; }
template <typename T> APART void lengthy(const T &x) { sink = x.size(); }

APART double dot(const std::vector<double> &left, const std::vector<double> &right)
{
    double sum = 0;
    for (size_t i = 0; i < left.size(); i++)
        sum += left[i] * right[i]; // at product
    return sum;
}

APART void visit(std::vector<double> &all)
{
    std::for_each(all.begin(), all.end(), [](double x) { // at for_each
        sink = x * 15;                                   // at lambda
    });
    auto apart = [](int x) APART { sink = x + 16; };
    apart((int)all.size());
}

APART double operator""_km(long double x) { return sink = x; }

template <typename T> APART T (&triple(T x))[3]
{
    static T all[3];
    sink = x + 17;
    return all;
}

template <typename Function> APART void call(Function function) { function(sink); }
APART void pass() { call([](double x) { sink = x + 18; }); }

struct First {
    virtual void first() {}
};
struct Second {
    virtual void second() = 0;
};
struct Both : First, Second {
    void second() override;
};
void Both::second() { sink = 19; }

int main(int count, char **arguments)
{
    ns::Matrix matrix;
    const ns::Matrix &constant = matrix;
    matrix.multiply(matrix);
    matrix.at(count);
    constant.at(count);
    matrix(count);
    matrix.inlined();
    sink = (matrix < constant) + (unsigned)matrix + ns::twice(count) + ns::twice(sink + 1);
    sink = (ns::Box<std::vector<int>>() == count) + (ns::Box<int>() << count);
    Hidden().work(count);
    Hidden().inlined(count);
    local(count);
    local(arguments[0]);
    scale(sink);
    scale((float)sink);
    std::vector<double> all(count);
    visit(all);
    pass();
    sink = 1.0_km + triple(count)[0];
    lengthy(std::map<int, std::vector<double>>());
    return dot(all, all) + label().size();
}
