/*
 * A blast in a Lagrangian mesh of hexahedra: scalar arithmetic, gathers through a table of nodes,
 * short loops, divisions and branches on data. Usage: blast STEPS
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 24, ROW = SIDE + 1, CELLS = SIDE * SIDE * SIDE, NODES = ROW * ROW * ROW };
enum { AXES = 3, CORNERS = 8 };

static double position[AXES][NODES], velocity[AXES][NODES], force[AXES][NODES];
static double volume[CELLS], energy[CELLS], pressure[CELLS];
static int nodes_of[CELLS][CORNERS];

static double sign_of(int corner, int axis)
{
    return corner >> axis & 1 ? 1 : -1;
}

static void gather(double field[AXES][NODES], int cell, double values[AXES][CORNERS])
{
    for (int axis = 0; axis < AXES; axis++)
        for (int corner = 0; corner < CORNERS; corner++)
            values[axis][corner] = field[axis][nodes_of[cell][corner]];
}

/* Returns the cell's volume, and gives the normal of its middle plane along each direction. */
static double measure(int cell, double normals[AXES][AXES])
{
    double corners[AXES][CORNERS], edges[AXES][AXES] = {{0}};
    gather(position, cell, corners);
    for (int direction = 0; direction < AXES; direction++)
        for (int axis = 0; axis < AXES; axis++)
            for (int corner = 0; corner < CORNERS; corner++)
                edges[direction][axis] += sign_of(corner, direction) * corners[axis][corner] / 4;
    for (int direction = 0; direction < AXES; direction++) {
        const double *a = edges[(direction + 1) % AXES], *b = edges[(direction + 2) % AXES];
        normals[direction][0] = a[1] * b[2] - a[2] * b[1];
        normals[direction][1] = a[2] * b[0] - a[0] * b[2];
        normals[direction][2] = a[0] * b[1] - a[1] * b[0];
    }
    return edges[0][0] * normals[0][0] + edges[0][1] * normals[0][1] + edges[0][2] * normals[0][2];
}

/* The last term damps the zigzag motion that changes no volume. */
static void push_nodes(int cell)
{
    double normals[AXES][AXES], speeds[AXES][CORNERS];
    measure(cell, normals);
    gather(velocity, cell, speeds);
    for (int axis = 0; axis < AXES; axis++) {
        double zigzag = 0;
        for (int corner = 0; corner < CORNERS; corner++)
            zigzag += sign_of(corner, 0) * sign_of(corner, 1) * speeds[axis][corner];
        for (int corner = 0; corner < CORNERS; corner++) {
            double area = 0;
            for (int direction = 0; direction < AXES; direction++)
                area += sign_of(corner, direction) * normals[direction][axis] / 4;
            force[axis][nodes_of[cell][corner]] +=
                pressure[cell] * area - 0.02 * sign_of(corner, 0) * sign_of(corner, 1) * zigzag;
        }
    }
}

/* Returns the longest step that is stable for the cell. */
static double update_state(int cell, double step)
{
    double normals[AXES][AXES];
    const double now = fmax(measure(cell, normals), 0.01), change = now - volume[cell];
    volume[cell] = now;
    energy[cell] = fmax(energy[cell] - pressure[cell] * change, 1e-6);
    pressure[cell] = 0.4 * energy[cell] / now;
    const double sound = sqrt(1.4 * pressure[cell] * now);
    if (change < -1e-12)
        pressure[cell] += change / step * (change / step - 0.3 * sound) / now;
    return 0.2 * cbrt(now) / sound;
}

static void build_mesh(void)
{
    const int strides[AXES] = {1, ROW, ROW * ROW};
    for (int node = 0; node < NODES; node++)
        for (int axis = 0; axis < AXES; axis++)
            position[axis][node] = node / strides[axis] % ROW;
    for (int cell = 0; cell < CELLS; cell++) {
        const int first = cell % SIDE + cell / SIDE % SIDE * ROW + cell / SIDE / SIDE * ROW * ROW;
        for (int corner = 0; corner < CORNERS; corner++) {
            nodes_of[cell][corner] = first;
            for (int axis = 0; axis < AXES; axis++)
                nodes_of[cell][corner] += (corner >> axis & 1) * strides[axis];
        }
        volume[cell] = 1;
    }
}

int main(int argc, char **argv)
{
    enum { CENTRE = SIDE / 2 * (1 + SIDE + SIDE * SIDE) };
    if (argc != 2)
        return EXIT_FAILURE;
    build_mesh();
    energy[CENTRE] = 10;
    double step = 0.01;
    for (long left = strtol(argv[1], NULL, 10); left > 0; left--) {
        for (int cell = 0; cell < CELLS; cell++)
            push_nodes(cell);
        for (int axis = 0; axis < AXES; axis++) {
            for (int node = 0; node < NODES; node++) {
                const double speed = velocity[axis][node] + force[axis][node] * step;
                velocity[axis][node] = fabs(speed) < 1e-9 ? 0 : speed;
                position[axis][node] += velocity[axis][node] * step;
                force[axis][node] = 0;
            }
        }
        double next = 0.05;
        for (int cell = 0; cell < CELLS; cell++)
            next = fmin(next, update_state(cell, step));
        step = next;
    }
    printf("%.17g\n", energy[CENTRE]);
}
