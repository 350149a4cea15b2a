#include "cli/output_kind.hpp"

#include <algorithm>
#include <array>
#include <regex>

#include "engine/core/text.hpp"
#include "platform/file.hpp"

namespace gentity::cli {
namespace {

constexpr std::size_t bytes_examined = 1024;

struct OutputFormat {
  OutputKind kind;
  std::string_view name;
  const char* start;  ///< A regular expression for the first bytes, in each of the forms that the kind has.
  bool is_binary = false;
};

constexpr auto output_formats = std::to_array<OutputFormat>({
    {OutputKind::recording, "a recording", "gentityR", true},
    {OutputKind::saved_level, "a saved level", "gentityS", true},
    // A message's number and its length, of 32 bits each; or the end mark alone.
    {OutputKind::demo, "a demo", R"(\x01\0\0\0[^][^]\0\0|\xFF{8}$)", true},
    {OutputKind::frames, "a file of frames", R"(\{"format":"peer-record-)"},
    {OutputKind::events, "an event log", R"(\{"t":\d+,"id":\d+,"cause":)"},
    {OutputKind::junit_results, "a file of JUnit results", R"(<\?xml[^>]*>\s*<testsuites )"},
    {OutputKind::coverage, "a coverage report", R"(TN:gentity\n)"},
    {OutputKind::check_report, "a report of check",
     R"([^\n]*: (error|warning|note): [^\n]*( \[[a-z0-9-]+\]\n|$)|[^\n]*: \d+ errors?, \d+ warnings?|)"
     R"([a-z-]+ \((error|warning|note)\)\n|[a-z-]+  +(error|warning|note)  | entity +line +class |)"
     R"(\{("edition":[^,]*,)?("findings":\[|"rules":\[\{"rule":|"entities":\[(\]|\{"kind":))|)"
     R"(# Script reference\n\nEvery event and action|)"
     R"(\{"version":"2\.1\.0",[^]*"name":"gentity")"},
    {OutputKind::graph, "a graph",
     R"(digraph "[^\n]*" \{\n  rankdir=LR;\n|\{("edition":[^,]*,)?"nodes":\[(\]|\{"kind":))"},
    {OutputKind::class_reference, "a class reference",
     R"((OpenArena and Quake 3|Wolfenstein: Enemy Territory)[^\n]*\n\n(Every class\n|[^\n]+ \([^\n]*\)\n)|)"
     R"(# Classes\n\n`gentity classes|\{("edition":[^,]*,)?"common_keys":|)"
     R"((<\?xml[^>]*>\s*<!--|//) Entity definitions for \w+, written by gentity)"},
    {OutputKind::map_test, "a map test", R"(-- Written by gentity explore\.)"},
    {OutputKind::trace_answers, "a table of answers", "kind\tstart_x\t[^\n]*\tfraction\t"},
    {OutputKind::manual, "a man page or completions",
     R"(\.TH GENTITY |# shellcheck shell=bash\n_gentity\(|#compdef gentity\n|complete -c gentity )"},
    {OutputKind::storage, "a storage file", R"(SQLite format 3\0[^]{52}gent)", true},
    {OutputKind::playtest_report, "a playtest report",
     R"(<!DOCTYPE html>\s[^\n]*"generator" content="gentity playtest">)"},
    {OutputKind::playtest_results, "a file of playtest results", R"(\{"format":"gentity-playtest",)"},
});

/// The extensions of input files, which no output may replace whatever they hold.
constexpr auto input_endings = std::to_array<std::string_view>(
    {".bsp", ".cfg", ".ent", ".lua", ".map", ".pk3", ".script", ".shader", ".tag", ".tga"});

const OutputFormat& format_of(OutputKind kind) { return *std::ranges::find(output_formats, kind, &OutputFormat::kind); }

bool is_named_as_input(const std::filesystem::path& file, OutputKind kind) {
  std::filesystem::path name = lowercase(file.filename().string());
  if (name.extension() == ".gz") name = name.stem();
  // NetRadiant's definitions share their ending with a map's entity text.
  if (kind == OutputKind::class_reference && name.extension() == ".ent") return false;
  if (kind == OutputKind::map_test && name.extension() == ".lua") return false;
  return std::ranges::count(input_endings, name.extension().string()) != 0;
}

}  // namespace

std::string_view to_string(OutputKind kind) { return format_of(kind).name; }

bool is_binary(OutputKind kind) { return format_of(kind).is_binary; }

bool is_of_kind(const std::filesystem::path& file, OutputKind kind) {
  if (is_named_as_input(file, kind)) return false;
  const std::string start = read_start(file, bytes_examined);
  return start.empty() ||
         std::regex_search(start, std::regex(format_of(kind).start), std::regex_constants::match_continuous);
}

}  // namespace gentity::cli
