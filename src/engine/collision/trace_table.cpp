#include "engine/collision/trace_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <optional>

#include "engine/collision/space.hpp"
#include "engine/core/text.hpp"
#include "gentity/diagnostic.hpp"
#include "platform/process.hpp"

namespace gentity {
namespace {

constexpr std::array<std::string_view, 14> query_columns{"kind",   "start_x", "start_y", "start_z", "end_x",
                                                         "end_y",  "end_z",   "mins_x",  "mins_y",  "mins_z",
                                                         "maxs_x", "maxs_y",  "maxs_z",  "mask"};
constexpr std::string_view answer_columns =
    "fraction\tendpos_x\tendpos_y\tendpos_z\tnormal_x\tnormal_y\tnormal_z\tplane_dist\tstartsolid\tallsolid\tcontents\t"
    "surface_flags\tpoint_contents\tin_pvs\tin_pvs_no_portals\n";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// The columns of one line. Those that the line lacks are empty.
using QueryColumns = std::array<std::string_view, query_columns.size()>;

// Faster than `find_first_of`, which makes a library call for each character.
constexpr auto is_line_end = [](char letter) { return letter == '\r' || letter == '\n'; };
constexpr auto is_blank = [](char letter) {
  return letter == ' ' || letter == '\t' || letter == '\v' || letter == '\f';
};

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::ranges::find_if(text, is_line_end) - text.begin());
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

QueryColumns words_of(std::string_view line) {
  QueryColumns words;
  for (std::string_view& word : words) {
    line.remove_prefix(std::ranges::find_if_not(line, is_blank) - line.begin());
    word = line.substr(0, std::ranges::find_if(line, is_blank) - line.begin());
    line.remove_prefix(word.size());
  }
  return words;
}

bool is_label(std::string_view word) {
  return lowercase(word).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-") == std::string::npos;
}

struct NumberText {
  bool negative = false;
  std::string digits;  ///< Without the sign, or the underscores that may group them.
};

NumberText split_sign(std::string_view word) {
  NumberText numeral{word.starts_with('-'),
                     lowercase(word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0))};
  std::erase(numeral.digits, '_');
  return numeral;
}

template <class Number, class... Base>
std::optional<Number> whole_text_as(std::string_view digits, Base... base) {
  Number value{};
  const auto [rest, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base...);
  if (error != std::errc{} || rest != digits.data() + digits.size() || digits.starts_with('-')) return {};
  return value;
}

std::optional<float> coordinate_of(std::string_view word) {
  constexpr double limit = 1e30;
  const auto [negative, digits] = split_sign(word);
  const std::optional<double> size = whole_text_as<double>(digits);
  if (!size || !(*size < limit)) return {};
  // Read again, so as to round only once. That fails only for a number too small for a float.
  const float value = whole_text_as<float>(digits).value_or(0);
  return negative ? -value : value;
}

std::optional<Contents> mask_of(std::string_view word) {
  const auto [negative, digits] = split_sign(word);
  const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0o") ? 8 : digits.starts_with("0b") ? 2 : 10;
  const auto size = whole_text_as<Contents>(std::string_view(digits).substr(base == 10 ? 0 : 2), base);
  if (!size || (negative && *size > Contents{1} << 31)) return {};
  return negative ? 0 - *size : *size;
}

TraceQuery query_of(const QueryColumns& words, std::string_view file, std::size_t line) {
  const auto fault = [&](std::size_t column, std::string_view expected) {
    const std::string found = words[column].empty() ? "the end of the line" : in_quotes(words[column]);
    return InputError(fmt::format("{}:{}: expected {} for {}, found {}", printable(file), line, expected,
                                  query_columns[column], found));
  };
  const auto coordinate = [&](std::size_t column) {
    const std::optional<float> value = coordinate_of(words[column]);
    if (!value) throw fault(column, "a number between -1e30 and 1e30");
    return *value;
  };
  const auto vector = [&](std::size_t column) {
    return Vec3{coordinate(column), coordinate(column + 1), coordinate(column + 2)};
  };

  if (!is_label(words[0])) throw fault(0, "letters, digits, '_', '.' or '-'");
  TraceQuery query{std::string(words[0]), {.start = vector(1), .end = vector(4), .box = {vector(7), vector(10)}}};
  const std::optional<Contents> mask = mask_of(words.back());
  if (!mask) throw fault(words.size() - 1, "a whole number of 32 bits");
  query.sweep.mask = *mask;
  return query;
}

bool names_a_column(std::string_view word) {
  return std::ranges::any_of(query_columns, [word](std::string_view name) { return equal_ignoring_case(word, name); });
}

/// Columns are read by position, so a header must not promise another order.
void require_usual_order(const QueryColumns& header, std::string_view file, std::size_t line) {
  for (std::size_t column = 1; column < header.size() && !header[column].empty(); ++column) {
    if (equal_ignoring_case(header[column], query_columns[column])) continue;
    throw InputError(fmt::format("{}:{}: the columns have a fixed order, in which column {} is {}, not '{}'",
                                 printable(file), line, column + 1, query_columns[column], printable(header[column])));
  }
}

template <class Number>
void add_cell(std::string& table, Number value) {
  std::array<char, 32> text{'\t'};
  table.append(text.data(), std::to_chars(text.data() + 1, text.data() + text.size(), value).ptr);
}

void add_cell(std::string& table, bool value) { add_cell(table, value ? 1 : 0); }

/// The engine's flags are signed.
void add_cell(std::string& table, std::uint32_t flags) { add_cell(table, static_cast<std::int32_t>(flags)); }

void add_cell(std::string& table, Vec3 vector) {
  for (int axis = 0; axis < 3; ++axis) add_cell(table, vector[axis]);
}

template <class... Values>
void add_cells(std::string& table, Values... values) {
  (add_cell(table, values), ...);
}

int sight_without_portals(const CollisionSpace& space, Vec3 from, Vec3 to) {
  if (!space.in_sight(from, from) || !space.in_sight(to, to)) return -1;
  const Visibility& visibility = space.world().visibility();
  return visibility.sees(visibility.place_of(from).cluster, visibility.place_of(to).cluster) ? 1 : 0;
}

double thread_nanoseconds() { return static_cast<double>(thread_time().count()); }

}  // namespace

std::vector<TraceQuery> read_trace_queries(std::string_view text, std::string_view file) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<TraceQuery> queries;
  for (std::size_t line = 1; !text.empty(); ++line) {
    const QueryColumns words = words_of(take_line(text));
    if (words[0].empty() || words[0].starts_with('#')) continue;
    if (std::ranges::any_of(std::span(words).subspan(1), names_a_column)) {
      require_usual_order(words, file, line);
    } else {
      queries.push_back(query_of(words, file, line));
    }
  }
  return queries;
}

std::string answer_trace_queries(const CollisionWorld& world, std::span<const TraceQuery> queries) {
  std::string table;
  for (const std::string_view column : query_columns) table.append(column).push_back('\t');
  table += answer_columns;

  const CollisionSpace space(world);
  for (const auto& [kind, sweep] : queries) {
    const Trace trace = world.trace(sweep);
    table += kind;
    add_cells(table, sweep.start, sweep.end, sweep.box.mins, sweep.box.maxs, sweep.mask);
    add_cells(table, trace.fraction, trace.end, trace.plane.normal, trace.plane.dist, trace.start_solid,
              trace.all_solid, trace.contents, trace.surface_flags);
    add_cells(table, world.point_contents(sweep.start), space.in_sight(sweep.start, sweep.end),
              sight_without_portals(space, sweep.start, sweep.end));
    table += '\n';
  }
  return table;
}

double time_trace_queries(const CollisionWorld& world, std::span<const TraceQuery> queries, int passes) {
  if (queries.empty() || passes < 1) return 0;
  // A short list is repeated, so that reading the clock is negligible.
  constexpr std::size_t fewest_traces = 2000;
  const std::size_t rounds = (fewest_traces + queries.size() - 1) / queries.size();
  std::vector<Sweep> sweeps(queries.size());
  std::ranges::transform(queries, sweeps.begin(), &TraceQuery::sweep);

  double fastest = std::numeric_limits<double>::infinity();
  [[maybe_unused]] volatile float kept = 0;  // Keeps the optimiser from dropping the traces.
  for (int pass = 0; pass < passes; ++pass) {
    const double begin = thread_nanoseconds();
    for (std::size_t round = 0; round < rounds; ++round) {
      for (const Sweep& sweep : sweeps) kept = world.trace(sweep).fraction;
    }
    fastest = std::min(fastest, thread_nanoseconds() - begin);
  }
  return fastest / static_cast<double>(rounds * sweeps.size());
}

}  // namespace gentity
