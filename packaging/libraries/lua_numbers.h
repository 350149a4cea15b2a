// Included by lua.h while Lua is built for Windows, so that it reads, computes and prints numbers as it does on Linux.
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// mingw's printf drops the sign of a NaN, and pads some results of %g too little.
inline int lua_print_value(char* buffer, size_t size, const char* format, double number) {
  int length = snprintf(buffer, size, format, isnan(number) ? copysign(INFINITY, number) : number);
  if (char* const word = isnan(number) ? strpbrk(buffer, "iI") : nullptr) memcpy(word, *word == 'i' ? "nan" : "NAN", 3);

  const size_t flags = strspn(format + 1, "-+ #0");
  const bool pads_right = memchr(format + 1, '-', flags) != nullptr;
  const bool pads_zeros = !pads_right && memchr(format + 1, '0', flags) != nullptr && isfinite(number);
  for (const int width = atoi(format + 1 + flags); length < width; ++length) {
    const size_t at = pads_right ? length : pads_zeros ? strspn(buffer, "+- ") : 0;
    memmove(buffer + at + 1, buffer + at, length - at + 1);
    buffer[at] = pads_zeros ? '0' : ' ';
  }
  return length;
}

template <class Value>
int lua_print_value(char* buffer, size_t size, const char* format, Value value) {
  return snprintf(buffer, size, format, value);
}

/// With the NaN that the processor makes, whose sign shows when it is printed.
inline double lua_remainder(double a, double b) {
  const double rest = fmod(a, b);
  return isnan(rest) ? (a * b) / (a * b) : rest;
}

#undef l_sprintf
#define l_sprintf lua_print_value
#define fmod lua_remainder
// Lua otherwise keeps to C89 on Windows, and has conversions of its own for hexadecimal.
#define lua_strx2number(text, end) lua_str2number(text, end)
#define lua_number2strx(lua, buffer, size, format, number) l_sprintf(buffer, size, format, number)
