"""NumPy's vector loops, BLAS and LAPACK, with a thread and a child process."""
import hashlib
import subprocess
import threading

import numpy


def show(array):
    print(hashlib.sha256(array.tobytes()).hexdigest())


matrix = numpy.random.default_rng(1).random((300, 300))
show(matrix @ matrix)
show(numpy.linalg.inv(matrix))
show(numpy.sort(numpy.exp(matrix) + numpy.sin(matrix.astype(numpy.float32))))
print(repr(matrix.astype(numpy.longdouble).sum()))
with numpy.errstate(divide="raise"):
    try:
        matrix / 0
    except FloatingPointError as error:
        print(error)
thread = threading.Thread(target=lambda: show(numpy.fft.fft2(matrix)))
thread.start()
thread.join()
print(subprocess.run(["echo", "a child"], capture_output=True, check=True).stdout)
