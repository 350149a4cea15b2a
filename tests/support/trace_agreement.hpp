// Compares two tables of trace answers, such as the engine's and ours.
#pragma once

#include <string>
#include <string_view>

namespace gentity::test {

/// The least share of a map's traces that must agree with the engine.
inline constexpr double required_trace_agreement = 0.999;

/// Each figure is a share of the rows, from 0 to 1.
struct TraceAgreement {
  int rows = 0;
  double traces = 0;           ///< The same startsolid, allsolid and normal, and an end within 0.05.
  double surfaces = 0;         ///< All that, and the same contents and surface flags.
  double exact_fractions = 0;  ///< The same fraction, to the last bit.
  double point_contents = 0;
  double visibility = 0;          ///< Both PVS columns.
  std::string first_differences;  ///< A few pairs of rows that count against `traces`.
};

/// Throws if a table is malformed or empty, or if the two do not answer the same queries.
TraceAgreement compare_trace_tables(std::string_view expected, std::string_view actual);

}  // namespace gentity::test
