"""Between Student's t and the normal deviate with the same tail, by Wallace's approximation."""

from math import expm1, log1p, sqrt


def normal_of_student(t: float, freedom: float) -> float:
    return sqrt(freedom * log1p(t * t / freedom)) * (8 * freedom + 1) / (8 * freedom + 3)


def student_of_normal(z: float, freedom: float) -> float:
    return sqrt(freedom * expm1((z * (8 * freedom + 3) / (8 * freedom + 1)) ** 2 / freedom))
