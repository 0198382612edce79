import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a JVM compile, deoptimise, collect garbage, trap on null and overflow its stack. */
public final class Churn {
    private interface Shape {
        double area();
    }

    private record Square(double side) implements Shape {
        @Override
        public double area() {
            return side * side;
        }
    }

    private record Circle(double radius) implements Shape {
        @Override
        public double area() {
            return Math.PI * radius * radius;
        }
    }

    private Churn() {
    }

    private static double total(List<Shape> shapes) {
        double sum = 0;
        for (Shape shape : shapes) {
            try {
                sum += shape.area();
            } catch (NullPointerException e) {
                sum -= 1;
            }
        }
        return sum;
    }

    /** Circles and nulls appear only once the code has been compiled without them. */
    private static double round(int number) {
        List<Shape> shapes = new ArrayList<>();
        for (int i = 0; i < 20_000; i++) {
            if (number > 150 && i % 5000 == 0) {
                shapes.add(null);
            }
            shapes.add(number > 100 && i % 3 == 0 ? new Circle(i) : new Square(i));
        }
        return total(shapes);
    }

    private static int descend(int depth) {
        return descend(depth + 1) + 1;
    }

    /**
     * Prints the results.
     *
     * @param arguments none
     */
    public static void main(String[] arguments) {
        double sum = 0;
        for (int number = 0; number < 200; number++) {
            sum += round(number);
        }
        System.out.println(sum);
        System.out.println(IntStream.range(0, 40).parallel().mapToLong(i -> (long) round(i)).sum());
        System.gc();
        try {
            descend(0);
        } catch (StackOverflowError e) {
            System.out.println("the stack overflowed");
        }
    }
}
