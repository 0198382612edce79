"""Recursive calls in the interpreter. Usage: recursion.py N"""
import sys


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


print(fibonacci(int(sys.argv[1])))
