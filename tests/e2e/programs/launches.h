// SECRET_INCLUDE
typedef float real;
