// `gentity why`: the chain of causes of one event of a recording, or of a run that it plays for the purpose.
#include <fmt/core.h>

#include <utility>

#include "app/event_lines.hpp"
#include "app/json_writer.hpp"
#include "app/map_json.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/event_text.hpp"
#include "cli/run_setup.hpp"
#include "cli/summary.hpp"
#include "engine/core/text.hpp"
#include "replay/causes.hpp"
#include "replay/event_query.hpp"

namespace gentity::cli {
namespace {

using replay::RecordedEvent;
using replay::Recording;

constexpr int why_subject_width = 30;
constexpr std::size_t most_kinds_listed = 40;

struct WhyOptions {
  RunArguments play;
  std::optional<std::uint64_t> id;
  replay::EventQuery query;
  bool first = false;
  bool list = false;
  bool all = false;
  bool json = false;
};

Recording record_run(const RunArguments& arguments, const std::vector<Mod>& mods) {
  const RunSetup setup(arguments, {}, mods);
  // Only the events are wanted, so nothing is saved or hashed on the way, and none is forgotten.
  replay::Playback playback(with_edits(setup.map(), setup.script()),
                            options_for(setup.script(), setup.level_options({.mods = mods})),
                            setup.record_options({.save_interval = Time::max(), .hash_interval = INT32_MAX}), SIZE_MAX);
  Level& level = playback.take_over();
  playtest::LineupPlayer bots = setup.start_bots(level);
  for (InputScriptPlayer player = setup.start(level); !player.finished(level); playback.end_frame()) {
    bots.play(level);
    player.play_frame(level);
  }
  return playback.recording();
}

Recording history_of(const RunArguments& arguments, const std::vector<Mod>& mods) {
  std::optional<Recording> recording = named_recording(arguments);
  if (!recording) return record_run(arguments, mods);
  if (!recording->header().has_events) recording->refuse("has no event log");
  return std::move(*recording);
}

[[noreturn]] void refuse_query(const Recording& recording, const WhyOptions& options) {
  if (options.id) {
    throw InputError(fmt::format("there is no event {}; the last is {}", *options.id, recording.last().events));
  }
  std::set<std::string> kinds;
  recording.for_each_event([&](const RecordedEvent& event) {
    constexpr std::size_t most_kinds = 1000;
    kinds.insert(event.kind);
    return kinds.size() < most_kinds;
  });
  const std::vector<std::string> known(kinds.begin(), kinds.end());
  if (options.query.empty()) {
    throw InputError(
        fmt::format("the round does not end, so choose an event with --kind, --text, --entity, --at or --id; the kinds "
                    "here are {}",
                    listed(known, most_kinds_listed)));
  }
  const std::string kind = lowercase(options.query.kind.value_or(""));
  if (!kind.empty() && !kinds.contains(kind)) {
    const std::string advice = did_you_mean(kind, known);
    throw InputError(fmt::format("no event is of the kind {}{}", in_quotes(kind),
                                 advice.empty() ? "; the kinds here are " + listed(known, most_kinds_listed) : advice));
  }
  throw InputError("no event fits; --list with fewer conditions shows what there is");
}

RecordedEvent choose_event(const Recording& recording, const WhyOptions& options) {
  const replay::EventQuery query = options.query.empty() ? replay::EventQuery{.kind = "round_end"} : options.query;
  std::optional<RecordedEvent> found;
  const auto look = [&](const RecordedEvent& event) {
    if (query.fits(event)) found = event;
    return !found;
  };
  if (options.id) {
    found = recording.event(*options.id);
  } else if (options.first) {
    recording.for_each_event(look);
  } else {
    recording.for_each_event_back_from(recording.last().events, look);
  }
  if (!found) refuse_query(recording, options);
  return *found;
}

class CauseFormatter {
 public:
  explicit CauseFormatter(const Recording& recording)
      : map_(recording.header().map), script_name_(std::filesystem::path(map_.script_name).filename().string()) {}

  JsonWriter& begin_document(JsonWriter& json) const {
    return write_edition(json.begin_object(), map_.game, map_.edition);
  }

  static std::string header() {
    return fmt::format("{:>8}  {:>7}  {:{}}  {}\n", "seconds", "id", "entity", why_subject_width, "event");
  }

  [[nodiscard]] std::string line(const RecordedEvent& event) const {
    return fmt::format("{:8.3f}  {:7}  {:{}}  {}\n", seconds_of(event.time), event.id,
                       subject_of(event.view(), event.name), why_subject_width, describe_event(event));
  }

  [[nodiscard]] std::string format_chain(const replay::CauseChain& chain) const {
    std::string text = header() + aside(printable(beginning(chain)));
    for (const auto& [event, left_out] : chain.causes) {
      if (left_out > 0) text += aside(counted(left_out, "event", "events") + " of a loop; --all shows them");
      text += line(event);
    }
    return text;
  }

  void write(JsonWriter& json, const RecordedEvent& event, std::size_t left_out = 0) const {
    write_event_members(json.begin_object(), event.view());
    json.member("frame", event.frame);
    if (!event.name.empty()) json.member("name", event.name);
    if (event.line != 0) json.member("file", script_name_);
    if (!event.input.empty()) json.member("input", event.input);
    if (left_out > 0) json.member("left_out", left_out);
    json.end_object();
  }

 private:
  static std::string aside(std::string_view words) { return fmt::format("{:19}({})\n", "", words); }

  static std::string beginning(const replay::CauseChain& chain) {
    switch (chain.root) {
      case replay::RootCause::input: return "input: " + chain.causes.front().event.input;
      case replay::RootCause::map: return "the map is loaded";
      case replay::RootCause::rules: return "the game's rules, as a frame ends";
      default: return "something before the recording began";
    }
  }

  [[nodiscard]] std::string describe_event(const RecordedEvent& event) const {
    if (event.line == 0) return action_of(event.view());
    const std::string_view opening = event.kind == "script"    ? "on "
                                     : event.kind == "blocks"  ? "waits in "
                                     : event.kind == "resumes" ? "goes on after "
                                     : event.kind == "warning" ? "warning: "
                                                               : "";
    return printable(fmt::format("{}:{}: {}{}", script_name_, event.line, opening, event.text));
  }

  const replay::MapIdentity& map_;
  std::string script_name_;
};

void list_events(const Recording& recording, const WhyOptions& options) {
  constexpr std::size_t bytes_per_print = 1 << 16;
  const CauseFormatter formatter(recording);
  std::string text = options.json ? "" : CauseFormatter::header();
  JsonWriter json(text);
  if (options.json) formatter.begin_document(json).key("events").begin_array();
  recording.for_each_event([&](const RecordedEvent& event) {
    if (!options.query.fits(event)) return true;
    if (options.json) {
      formatter.write(json, event);
    } else {
      text += formatter.line(event);
    }
    return text.size() < bytes_per_print || print_result(std::exchange(text, {}));
  });
  if (options.json) json.end_array().end_object();
  print_result(options.json ? text + '\n' : text);
}

std::string as_json(const CauseFormatter& formatter, const replay::CauseChain& chain) {
  std::string text;
  JsonWriter json(text);
  formatter.begin_document(json).member("id", chain.causes.back().event.id);
  json.member("root", to_string(chain.root)).key("chain").begin_array();
  for (const auto& [event, left_out] : chain.causes) formatter.write(json, event, left_out);
  json.end_array().end_object();
  return text + '\n';
}

ExitStatus explain(const WhyOptions& options, const std::vector<Mod>& mods) {
  if (options.id && (!options.query.empty() || options.first || options.list)) {
    throw InputError("--id names one event, so it goes with no other way of choosing");
  }
  const Recording recording = history_of(options.play, mods);
  if (options.list) {
    list_events(recording, options);
    return ExitStatus::done;
  }
  const replay::CauseChain chain =
      chain_of_causes(recording, choose_event(recording, options).id,
                      options.all ? replay::LoopFolding::in_full : replay::LoopFolding::folded);
  const CauseFormatter formatter(recording);
  print_result(options.json ? as_json(formatter, chain) : formatter.format_chain(chain));
  return ExitStatus::done;
}

}  // namespace

CommandFunction declare_why(Options& options) {
  const auto chosen = std::make_shared<WhyOptions>();
  replay::EventQuery& query = chosen->query;
  options.word("--kind", "KIND", "An event of this kind, such as announce, die or use", query.kind);
  options.word("--text", "WORDS", "An event whose text has these words", query.text);
  options.word("--entity", "WHO", "An event of the entity with this number, classname or name", query.entity);
  options.seconds("--at", "An event no later than this", query.until);
  options.flag("--first", "Of several that fit, the first; by default the last", chosen->first);
  options.text("--id", "N", "The event with this id", [&id = chosen->id](const std::string& given) {
    id = read_number<std::uint64_t>("--id", given, 1, INT64_MAX);
  });
  options.flag("--list", "Print all the events that fit, and no chain", chosen->list);
  options.flag("--all", "Print every round of a loop", chosen->all);
  options.json(chosen->json);
  add_run_arguments(options, chosen->play, "A recording, or a map to play as 'run' would");
  add_length(options, chosen->play);
  options.footer("With no event chosen, it explains the end of the round.");
  return [chosen](const std::vector<Mod>& mods) { return explain(*chosen, mods); };
}

}  // namespace gentity::cli
