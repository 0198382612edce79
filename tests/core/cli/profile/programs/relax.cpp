// A template's member with an OpenMP loop. The argument is the number of rounds in each of 4 rows.
#include <cstdlib>
#include <vector>

namespace physics {

template <typename Real> struct Grid {
    std::vector<Real> rows = std::vector<Real>(4, Real(0.5));

    __attribute__((noinline)) void relax(long rounds)
    {
#pragma omp parallel for
        for (int row = 0; row < 4; row++) {
            Real value = rows[row];
            const Real factor = value;
            for (long round = 0; round < rounds; round++)
                value = value * factor + factor; // relax: 2
            rows[row] = value;
        }
    }
};

} // namespace physics

int main(int, char **argv)
{
    physics::Grid<double> grid;
    grid.relax(std::atol(argv[1]));
    return grid.rows[0] < 0;
}
