#include "tools/explore/test_writer.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

using plan::DeedKind;

/// Real players are slower than the search's, so an expectation allows twice its time and this much.
constexpr Time spare_time = 60s;
/// A construction decays, and a dropped objective goes back, within this time.
constexpr Time expiry_time = 31s;
constexpr Time least_escort = 5s;

std::string variable_of(const Role& role) {
  return fmt::format("{}_{}{}", role.team == et::allies ? "allied" : "axis", role.job,
                     role.number > 1 ? std::to_string(role.number) : "");
}

/// A deed takes an entity's name, where an expression needs the entity.
std::string as_entity(const std::string& reference) {
  return reference.starts_with('"') ? fmt::format("entity({})", reference) : reference;
}

std::int64_t patience_for(Time span) { return (2 * span + spare_time) / 10s * 10'000; }

class TestWriter {
 public:
  TestWriter(const plan::Model& model, const TestPlan& plan, const RaceTiming& timing)
      : model_(model), plan_(plan), timing_(timing) {}

  std::string write() {
    const std::size_t shown = std::min(plan_.shown->path.size(), plan_.steps.size());
    for (std::size_t number = 0; number < shown; ++number) write_step(number);
    if (plan_.shown->claim != Claim::win) {
      if (plan_.blamed_line > 0) line(fmt::format("expect_script_line({})", plan_.blamed_line));
      line(fmt::format("print({} .. level.now() .. \" ms.\")", lua_string(moment_marker)));
    }
    if (shown < plan_.steps.size()) comment("From here on nothing wins");
    for (std::size_t number = shown; number < plan_.steps.size(); ++number) write_step(number);
    write_ending();

    std::vector<std::string> choices;
    if (plan_.lifts_time_limit) choices.emplace_back("settings = { g_userTimeLimit = 600 }");
    if (plan_.seed != 1) choices.push_back(fmt::format("seed = {}", plan_.seed));
    return fmt::format("test({}, {}function()\n{}end)\n", lua_string(plan_.title),
                       choices.empty() ? "" : fmt::format("{{ {} }}, ", joined(choices, ", ")), body_);
  }

 private:
  void line(std::string_view text) { body_ += fmt::format("{:{}}{}\n", "", 2 * depth_, text); }
  void comment(std::string text) {
    if (!body_.empty() && depth_ == 1) body_ += '\n';
    line(fmt::format("-- {}.", printable(as_utf8(capitalized(std::move(text))))));
  }
  void call(const Role& role, std::string_view method, std::string_view arguments = {}) {
    line(fmt::format("{}:{}({})", variable_of(role), method, arguments));
  }
  void wait(Time span) {
    constexpr Time grain = 100ms;
    if (span > 0ms) line(fmt::format("wait({})", ((span / grain + 2) * grain).count()));
  }

  void join(const Role& role) {
    if (!joined_.insert(role).second) return;
    line(fmt::format("local {} = join {{ team = \"{}\", class = \"{}\"{} }}", variable_of(role),
                     et::side_name(role.team), role.job == "carrier" ? "medic" : role.job,
                     role.job == "soldier" ? ", weapon = \"panzerfaust\"" : ""));
  }

  /// Gets the deed's players into the level, at a spawn that has a way.
  void get_ready(const NarratedDeed& told) {
    if (told.role.job.empty()) return;
    join(told.role);
    if (told.other) join(*told.other);
    if (told.respawn_at) call(told.role, "respawn", told.respawn_at->empty() ? "" : lua_string(*told.respawn_at));
  }

  void stand_by(const NarratedDeed& told) {
    if (told.waiting_place) call(told.role, "walk_to", lua_vector(*told.waiting_place));
  }

  /// Writes the calls that return when the deed has had its effect.
  void act(const NarratedDeed& told, Time work) {
    const std::string player = variable_of(told.role);
    switch (told.deed.kind) {
      case DeedKind::touch:
      case DeedKind::stand:
      case DeedKind::deliver: return call(told.role, "touch", told.subject);
      case DeedKind::escort: return call(told.role, "escort", told.subject);
      case DeedKind::activate: return call(told.role, "activate", told.subject);
      case DeedKind::destroy: return call(told.role, "destroy", told.subject);
      case DeedKind::dynamite: return line(fmt::format("expect_gone({}:plant({}))", player, told.subject));
      case DeedKind::build: return call(told.role, "build", told.subject);
      case DeedKind::take: return call(told.role, "pick_up", told.subject);
      case DeedKind::wait: return wait(work);
      case DeedKind::clock: return line("set(\"g_userTimeLimit\", 0.001)");
      case DeedKind::leave: return call(told.role, "command", "\"kill\"");
      case DeedKind::mount:
        call(told.role, "activate", told.subject);
        wait(1s);
        return call(told.role, "hold", "\"activate\", 100");
      case DeedKind::let_decay: call(told.role, "begin_building", told.subject); return wait(expiry_time);
      case DeedKind::drop_and_leave: call(told.role, "command", "\"kill\""); return wait(expiry_time);
      case DeedKind::defuse:
        stand_by(told);
        return call(told.role, "defuse",
                    fmt::format("{}:plant({})", variable_of(told.other.value_or(told.role)), told.subject));
      case DeedKind::drop_and_retake:
      case DeedKind::recover:
        stand_by(told);
        call(told.other.value_or(told.role), "command", "\"kill\"");
        return call(told.role, "pick_up", told.subject);
    }
  }

  void await_window(const NarratedStep& told, const plan::Window& window) {
    const plan::IndexedScriptAction& action = model_.index.actions[window.action];
    if (told.window_is_new)
      return line(fmt::format("expect_script_line({}, {})", action.line(), patience_for(window.opens)));
    const std::string text = fmt::format("{} {}", action.name(), action.source->text);
    line(fmt::format("expect_event({{ kind = \"action\", text = {}, since = level.now() - 200 }}, {})",
                     lua_string(action.source->text.empty() ? std::string(action.name()) : text),
                     patience_for(window.opens)));
  }

  void write_race(const NarratedStep& told, const NarratedDeed& racing, const plan::Window& window) {
    const DeedKind kind = racing.deed.kind;
    const auto open_window = [&] {
      act(told.first, told.trace.work);
      await_window(told, window);
    };
    get_ready(racing);
    has_raced_ = true;
    if (kind == DeedKind::destroy || kind == DeedKind::dynamite) {
      line("-- The blast is meant for its target, and not for the player who is near it.");
      if (!told.first.role.job.empty()) line(fmt::format("{}:set {{ god = true }}", variable_of(told.first.role)));
    }
    if (told.can_prepare && timing_.prepares && (kind == DeedKind::build || kind == DeedKind::destroy)) {
      line(fmt::format("{}:{}({}, function()", variable_of(racing.role), to_string(kind), racing.subject));
      ++depth_;
      open_window();
      --depth_;
      return line("end)");
    }
    if (told.can_prepare && kind == DeedKind::dynamite && window.opens < racing.least_duration) {
      stand_by(told.first);
      line(fmt::format("local charge = {}:plant({})", variable_of(racing.role), racing.subject));
      wait(timing_.head_start);
      open_window();
      return line("expect_gone(charge)");
    }
    if (kind != DeedKind::leave) stand_by(racing);
    if (told.can_prepare && racing.least_duration > 1s && window.opens > racing.least_duration) {
      act(told.first, told.trace.work);
      wait(window.opens - racing.least_duration + timing_.head_start);
    } else {
      open_window();
    }
    act(racing, 0ms);
  }

  void await_reaction(const NarratedStep& told, bool is_escort) {
    const plan::StepTrace& trace = told.trace;
    // Real players may land a racing deed at a later stage of the way, so the vehicle's place is then not known.
    if (is_escort && has_raced_) return wait(trace.reaction + trace.driven / 2 + least_escort);
    if (is_escort && !told.vehicle.empty()) {
      if (trace.driven == 0ms) wait(least_escort);
      const std::string vehicle = as_entity(told.vehicle);
      if (!told.ends_round) {
        line("expect(function()");
        line(fmt::format("  return {}.origin:distance({}) < 8", vehicle, lua_vector(told.vehicle_end)));
        line(fmt::format("end, \"the vehicle to stop there\", {})", patience_for(trace.driven)));
        wait(std::max(trace.reaction - trace.driven, 1000ms));
      }
    } else if (!told.ends_round) {
      wait(trace.reaction);
    }
    std::set<std::string> expected;
    for (const std::string& announcement : trace.announcements) {
      constexpr std::size_t most_expected = 3;
      if (announcement.empty() || expected.size() == most_expected || !expected.insert(announcement).second) continue;
      line(told.ends_round && trace.reaction > 10s
               ? fmt::format("expect_announcement({}, {})", lua_string(announcement), patience_for(trace.reaction))
               : fmt::format("expect_announcement({})", lua_string(announcement)));
    }
  }

  void write_step(std::size_t number) {
    const NarratedStep& told = plan_.steps[number];
    const DeedKind kind = told.first.deed.kind;
    comment(describe(model_, told.step));
    get_ready(told.first);
    if (told.racing && told.step.race) {
      write_race(told, *told.racing, told.step.race->window);
    } else {
      act(told.first, told.trace.work);
    }
    if (kind == DeedKind::touch && told.stays_touchable) stand_by(told.first);
    const NarratedDeed& staying = told.racing && told.racing->deed.is_held() ? *told.racing : told.first;
    await_reaction(told, staying.deed.kind == DeedKind::escort);

    // A player who stayed in the trigger would go on with the deed during the next.
    const bool has_next = number + 1 < plan_.steps.size();
    if (told.ends_round || !staying.deed.is_held() || (told.racing && told.racing->deed.kind == DeedKind::leave))
      return;
    if (staying.deed.kind == DeedKind::stand) return stand_by(staying);
    if (has_next && plan_.steps[number + 1].first.role != staying.role && !staying.deed.is_by_carrier())
      call(staying.role, "respawn");
  }

  void write_ending() {
    const Case& shown = *plan_.shown;
    const std::string team = lua_string(et::side_name(shown.team));
    switch (shown.claim) {
      case Claim::win: {
        const Time last = plan_.steps.empty() ? 0ms : plan_.steps.back().trace.reaction;
        return line(fmt::format("expect_winner({}, {})", team,
                                patience_for(last + (shown.by_clock ? model_.time_limit() : 0ms))));
      }
      case Claim::dead_end:
      case Claim::no_way_to_win:
        return line(fmt::format("expect_no_event({{ kind = \"round_end\", text = \"won by {}\" }}, 10000)",
                                et::side_name(shown.team)));
      case Claim::no_way: {
        const bool has_carrier =
            shown.deed.is_by_carrier() && !plan_.steps.empty() && plan_.steps.back().first.role.job == "carrier";
        return line(fmt::format("expect_unreachable({}, {})",
                                has_carrier ? variable_of(plan_.steps.back().first.role) : team, plan_.target));
      }
      case Claim::drove_through:
        return line(fmt::format("expect({}.linked, \"the obstacle to be still there\")", as_entity(plan_.target)));
      case Claim::drove_broken:
        return line(fmt::format("expect({}.health <= 0, \"the vehicle to be still broken\")", as_entity(plan_.target)));
      case Claim::script_fault:
      case Claim::line_runs:
      case Claim::spawn_change:
      case Claim::spawn_fault: return;
    }
  }

  const plan::Model& model_;
  const TestPlan& plan_;
  const RaceTiming& timing_;
  std::string body_;
  int depth_ = 1;
  bool has_raced_ = false;
  std::set<Role> joined_;
};

}  // namespace

std::string write_test(const plan::Model& model, const TestPlan& plan, const RaceTiming& timing) {
  return TestWriter(model, plan, timing).write();
}

}  // namespace gentity::explore
