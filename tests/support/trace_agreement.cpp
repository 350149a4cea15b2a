#include "support/trace_agreement.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <stdexcept>

#include "gentity/math.hpp"

namespace gentity::test {
namespace {

constexpr float end_tolerance = 0.05F;
// The engine's patch normals come from an approximate square root, so their last bits are not reproducible.
constexpr float normal_tolerance = 1e-4F;
constexpr int differences_shown = 5;

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

class Cells {
 public:
  explicit Cells(std::string_view line) : line_(line), rest_(line) {}

  std::string_view word() { return take_until(rest_, '\t'); }
  Vec3 vector() { return {number<float>(), number<float>(), number<float>()}; }

  template <class Number = std::int64_t>
  Number number() {
    const std::string_view cell = word();
    Number value{};
    if (std::from_chars(cell.data(), cell.data() + cell.size(), value).ec != std::errc{}) {
      throw std::runtime_error("malformed trace row: " + std::string(line_));
    }
    return value;
  }

 private:
  std::string_view line_;
  std::string_view rest_;
};

/// The members are read in the order of the columns.
struct Row {
  Cells cells;
  std::string_view kind = cells.word();
  std::array<Vec3, 4> sweep{cells.vector(), cells.vector(), cells.vector(), cells.vector()};
  std::int64_t mask = cells.number();
  float fraction = cells.number<float>();
  Vec3 end = cells.vector();
  Vec3 normal = cells.vector();
  float plane_dist = cells.number<float>();
  std::array<std::int64_t, 2> solid_flags{cells.number(), cells.number()};
  std::array<std::int64_t, 2> surface{cells.number(), cells.number()};
  std::int64_t point_contents = cells.number();
  std::array<std::int64_t, 2> visibility{cells.number(), cells.number()};
};

bool traces_agree(const Row& a, const Row& b) {
  return a.solid_flags == b.solid_flags && length(a.normal - b.normal) <= normal_tolerance &&
         length(a.end - b.end) <= end_tolerance;
}

}  // namespace

TraceAgreement compare_trace_tables(std::string_view expected, std::string_view actual) {
  if (take_until(expected, '\n') != take_until(actual, '\n')) throw std::runtime_error("the trace headers differ");
  TraceAgreement sums;
  while (!expected.empty() || !actual.empty()) {
    const std::string_view expected_line = take_until(expected, '\n');
    const std::string_view actual_line = take_until(actual, '\n');
    const Row a{Cells(expected_line)};
    const Row b{Cells(actual_line)};
    if (a.kind != b.kind || a.sweep != b.sweep || a.mask != b.mask) {
      throw std::runtime_error("the queries differ at: " + std::string(expected_line));
    }
    const bool agree = traces_agree(a, b);
    if (!agree && sums.rows - sums.traces < differences_shown) {
      sums.first_differences.append("expected ").append(expected_line).append("\nactual   ").append(actual_line) +=
          '\n';
    }
    ++sums.rows;
    sums.traces += agree;
    sums.surfaces += agree && a.surface == b.surface;
    sums.exact_fractions += a.fraction == b.fraction;
    sums.point_contents += a.point_contents == b.point_contents;
    sums.visibility += a.visibility == b.visibility;
  }
  if (sums.rows == 0) throw std::runtime_error("the trace tables are empty");
  for (double* share : {&sums.traces, &sums.surfaces, &sums.exact_fractions, &sums.point_contents, &sums.visibility}) {
    *share /= sums.rows;
  }
  return sums;
}

}  // namespace gentity::test
