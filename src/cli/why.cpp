// `gentity why`: the chain of causes of one event of a recording, or of a run that it plays for the purpose.
#include <fmt/core.h>

#include <utility>

#include "app/event_lines.hpp"
#include "app/json_writer.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run_plan.hpp"
#include "cli/summary.hpp"
#include "cli/wording.hpp"
#include "core/text.hpp"
#include "replay/causes.hpp"
#include "replay/event_query.hpp"

namespace gentity::cli {
namespace {

using replay::RecordedEvent;
using replay::Recording;

constexpr int subject_width = 30;
constexpr std::size_t most_kinds_listed = 40;

struct WhyOptions {
  RunChoice play;
  std::optional<std::uint64_t> id;
  replay::EventQuery query;
  bool first = false;
  bool list = false;
  bool all = false;
  bool json = false;
};

Recording record_run(const RunChoice& choice, const std::vector<Mod>& mods) {
  const RunPlan plan(choice, {}, mods);
  // Only the events are wanted, so nothing is saved or hashed on the way, and none is forgotten.
  replay::Playback playback(with_edits(plan.map(), plan.script()),
                            options_for(plan.script(), plan.level_options({.mods = mods})),
                            plan.record_options({.save_interval = Time::max(), .hash_interval = INT32_MAX}), SIZE_MAX);
  Level& level = playback.take_over();
  for (InputPlayer player = plan.start(level); !player.finished(level); playback.end_frame()) player.play_frame(level);
  return playback.recording();
}

Recording history_of(const RunChoice& choice, const std::vector<Mod>& mods) {
  std::optional<Recording> recording = named_recording(choice);
  if (!recording) return record_run(choice, mods);
  if (!recording->heading().has_events) recording->refuse("has no event log");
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

class Narrator {
 public:
  explicit Narrator(const Recording& recording)
      : script_name_(std::filesystem::path(recording.heading().map.script_name).filename()) {}

  static std::string heading() {
    return fmt::format("{:>8}  {:>7}  {:{}}  {}\n", "seconds", "id", "entity", subject_width, "event");
  }

  [[nodiscard]] std::string line(const RecordedEvent& event) const {
    return fmt::format("{:8.3f}  {:7}  {:{}}  {}\n", seconds_of(event.time), event.id,
                       subject_of(event.view(), event.name), subject_width, deed(event));
  }

  [[nodiscard]] std::string tell(const replay::Chain& chain) const {
    std::string text = heading() + aside(printable(beginning(chain)));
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
    if (const int number = script_line(event)) json.member("file", script_name_).member("line", number);
    if (!event.input.empty()) json.member("input", event.input);
    if (left_out > 0) json.member("left_out", left_out);
    json.end_object();
  }

 private:
  static std::string aside(std::string_view words) { return fmt::format("{:19}({})\n", "", words); }

  static std::string beginning(const replay::Chain& chain) {
    switch (chain.root) {
      case replay::Root::input: return "input: " + chain.causes.front().event.input;
      case replay::Root::map: return "the map is loaded";
      case replay::Root::rules: return "the game's rules, as a frame ends";
      default: return "something before the recording began";
    }
  }

  [[nodiscard]] std::string deed(const RecordedEvent& event) const {
    const int number = script_line(event);
    if (number == 0) return deed_of(event.view());
    const std::string_view text = event.text;
    const std::string_view words = text.substr(std::min(text.find(": "), text.size() - 2) + 2);
    const std::string_view opening = event.kind == "script"    ? "on "
                                     : event.kind == "blocks"  ? "waits in "
                                     : event.kind == "resumes" ? "goes on after "
                                     : event.kind == "warning" ? "warning: "
                                                               : "";
    return printable(fmt::format("{}:{}: {}{}", script_name_, number, opening, words));
  }

  std::string script_name_;
};

void list_events(const Recording& recording, const WhyOptions& options) {
  constexpr std::size_t bytes_per_print = 1 << 16;
  const Narrator narrator(recording);
  std::string text = options.json ? "" : Narrator::heading();
  JsonWriter json(text);
  if (options.json) json.begin_object().key("events").begin_array();
  recording.for_each_event([&](const RecordedEvent& event) {
    if (!options.query.fits(event)) return true;
    if (options.json) {
      narrator.write(json, event);
    } else {
      text += narrator.line(event);
    }
    return text.size() < bytes_per_print || print_result(std::exchange(text, {}));
  });
  if (options.json) json.end_array().end_object();
  print_result(options.json ? text + '\n' : text);
}

std::string as_json(const Narrator& narrator, const replay::Chain& chain) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("id", chain.causes.back().event.id);
  json.member("root", to_string(chain.root)).key("chain").begin_array();
  for (const auto& [event, left_out] : chain.causes) narrator.write(json, event, left_out);
  json.end_array().end_object();
  return text + '\n';
}

Status explain(const WhyOptions& options, const std::vector<Mod>& mods) {
  if (options.id && (!options.query.empty() || options.first || options.list)) {
    throw InputError("--id names one event, so it goes with no other way of choosing");
  }
  const Recording recording = history_of(options.play, mods);
  if (options.list) {
    list_events(recording, options);
    return Status::done;
  }
  const replay::Chain chain = chain_of_causes(recording, choose_event(recording, options).id,
                                              options.all ? replay::Loops::in_full : replay::Loops::folded);
  const Narrator narrator(recording);
  print_result(options.json ? as_json(narrator, chain) : narrator.tell(chain));
  return Status::done;
}

}  // namespace

Action declare_why(Options& options) {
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
  add_run_choice(options, chosen->play, "A recording, or a map to play as 'run' would");
  add_length(options, chosen->play);
  options.footer("With no event chosen, it explains the end of the round.");
  return [chosen](const std::vector<Mod>& mods) { return explain(*chosen, mods); };
}

}  // namespace gentity::cli
