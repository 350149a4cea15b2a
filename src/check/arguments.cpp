// The arguments that each action takes.
#include "check/arguments.hpp"

#include <fmt/core.h>

#include "check/argument_reader.hpp"
#include "check/words.hpp"
#include "core/text.hpp"

namespace gentity::check {
namespace {

constexpr int no_limit = ArgumentReader::no_limit;
constexpr int last_accumulator = 9;
constexpr int last_printable_accumulator = 7;
constexpr int most_objectives = 8;

void read_wait(ArgumentReader& r) {
  constexpr int least_span = 50;
  if (!r.takes("random")) {
    r.numbers();
    r.pace(r.number() < 0 ? Pace::goes_on : Pace::blocks);
    return;
  }
  const std::int64_t least = r.numbers().number();
  const std::int64_t most = r.numbers().number();
  r.refuse_if(most >= least && most - least < least_span, "the two times must be at least 50 ms apart");
  r.pace(least > 0 ? Pace::blocks : Pace::may_block);
}

void read_trigger(ArgumentReader& r) {
  const std::string who = r.text().last();
  const std::string word = lowercase(who);
  if (is_one_of(word, {"player", "activator"})) {
    r.text().doubt("players have no scripts outside single play, so this does nothing");
  } else {
    r.trigger(word == "self" ? Sought::self : word == "global" ? Sought::everyone : Sought::script, who);
  }
}

constexpr std::string_view operations =
    "set inc random bitset bitreset abort_if_equal abort_if_not_equal abort_if_not_equals abort_if_less_than "
    "abort_if_greater_than abort_if_bitset abort_if_not_bitset trigger_if_equal wait_while_equal";

/// From the operation's value on.
AccumulatorUse read_operation(ArgumentReader& r, const std::string& operation) {
  if (operation == "set_to_dynamitecount") {
    r.name(Sought::target);
    return {.writes = true};
  }
  const int value = r.numbers().number();
  if (operation == "trigger_if_equal") {
    r.reading.conditional = true;
    r.trigger(Sought::script, std::string(r.text().last()));
  } else if (operation == "wait_while_equal") {
    r.pace(Pace::may_block);
  } else if (operation.starts_with("abort_")) {
    r.pace(Pace::may_abort);
  } else {
    // An operation that is not known may have been meant to write, and has been objected to already.
    if (!is_one_of(operation, {"set", "inc", "random", "bitset", "bitreset"})) r.skip_rest();
    return {.writes = true};
  }
  if (operation.starts_with("abort_if_not_equal")) return {.holds_at_zero = value != 0};
  if (operation == "abort_if_less_than") return {.holds_at_zero = value > 0};
  if (operation == "abort_if_greater_than") return {.holds_at_zero = value < 0};
  if (operation.ends_with("bitset")) return {.holds_at_zero = operation == "abort_if_not_bitset"};
  return {.holds_at_zero = value == 0};
}

template <bool global>
void read_accumulator(ArgumentReader& r) {
  const int index = r.within("the index", 0, last_accumulator).number();
  const std::string operation =
      r.choice("operation", fmt::format("{} {}", operations, global ? "" : "set_to_dynamitecount")).last();
  AccumulatorUse use = read_operation(r, operation);
  r.refuse_if(operation == "random" && r.number() == 0, "random needs a number other than 0");
  use.global = global;
  use.index = index;
  if (index >= 0 && index <= last_accumulator) r.reading.accumulator = use;
}

void read_cvar(ArgumentReader& r) {
  const std::string operation = r.text().choice("operation", fmt::format("{} abort_if_equals", operations)).last();
  read_operation(r, operation);
  if (is_one_of(operation, {"set", "random", "bitset", "bitreset"})) r.doubt("the game loses this change to a setting");
}

void read_move_options(ArgumentReader& r, std::string_view words) {
  r.reading.moves = true;
  r.options(words, [&](std::string_view option) {
    if (option == "wait") r.pace(Pace::blocks);
    if (option == "relative") r.name(Sought::marker);
    if (option == "length") r.numbers();
    if (option == "roll") r.numbers(2);
  });
}

void read_spline_move(ArgumentReader& r) {
  if (r.takes("accum") || r.takes("globalaccum")) {
    r.within("the index", 0, last_accumulator);
  } else {
    r.numbers();
  }
  read_move_options(r.name(Sought::spline).numbers(), "wait length roll dampin dampout");
}

void read_turn(ArgumentReader& r) {
  r.numbers(3).pace(Pace::blocks);
  if (!r.takes("gototime")) r.numbers();
  // It always waits, so the word does no harm.
  r.options("accel deccel wait");
}

void read_wave_period(ArgumentReader& r) {
  // The game makes milliseconds by appending zeros to the text.
  const int period = leading_int(r.text().last() + "000");
  r.refuse_if(period <= 0, "the period must be at least 1 second");
  if (period > 0 && period != std::int64_t{r.number()} * 1000) {
    r.doubt(fmt::format("it takes whole seconds; the game reads this as {} ms", period));
  }
}

void read_charge_factor(ArgumentReader& r) {
  r.lenient_team().choice("class", "soldier medic engineer fieldops lieutenant covertops", Severity::warning).numbers();
  if (r.fraction() < 0 || r.fraction() > 1) r.doubt("the factor is held between 0 and 1");
}

void read_music_fade(ArgumentReader& r) {
  r.numbers();
  r.refuse_if(r.fraction() < 0 || r.fraction() >= 1, "the volume must be at least 0 and less than 1").text();
  r.refuse_if(r.last().find_first_of("0123456789") != 0, "the time must be a number of ms, not " + in_quotes(r.last()));
}

void read_fog(ArgumentReader& r) {
  if (r.numbers().number() != 0) {
    r.numbers();
    return;
  }
  const bool opens = r.numbers().text().last() == "(";
  const bool closes = r.text().text().text().text().last() == ")";
  r.refuse_if(!opens || !closes, "the colour needs ( and ), with spaces around them").numbers();
}

void read_animation_start(ArgumentReader& r) {
  const int count = r.numbers(2).number();
  bool at_random = true;
  r.numbers().options("norandom nolerp noloop",
                      [&](std::string_view option) { at_random = at_random && option != "norandom"; });
  r.refuse_if(at_random && count < 1, fmt::format("the number of frames must be at least 1, not {}", count));
}

void read_animation(ArgumentReader& r) {
  // Without its frames the game only prints a message.
  for (int i = 0; i < 2; ++i) {
    if (r.at_end()) return void(r.doubt("it needs a first and a last frame"));
    r.numbers();
  }
  r.options("looping rate", [&](std::string_view option) {
    if (option == "looping" && r.takes("forever")) return;
    if (option == "rate" || !r.takes("untilreachmarker")) r.numbers();
    r.pace(Pace::may_block);
  });
}

void read_camera(ArgumentReader& r) {
  r.pace(Pace::ends).skip_rest();
  r.reading.objections.push_back(
      {Severity::warning, "script-blocks-for-ever", "only a player has a camera, so the handler stops here for good"});
}

void read_with_optional_number(ArgumentReader& r) {
  if (!r.at_end()) r.numbers();
}

struct Signature {
  std::string_view actions;  ///< Separated by spaces.
  void (*read)(ArgumentReader& r);
};

// An action that is not here takes no arguments.
constexpr auto signatures = std::to_array<Signature>({
    {"wait", read_wait},
    {"trigger", read_trigger},
    {"accum", read_accumulator<false>},
    {"globalaccum", read_accumulator<true>},
    {"cvar", read_cvar},
    {"resetscript halt", [](ArgumentReader& r) { r.pace(Pace::blocks); }},
    {"abortifwarmup", [](ArgumentReader& r) { r.pace(Pace::may_abort); }},
    {"abortifnotsingleplayer", [](ArgumentReader& r) { r.pace(Pace::ends); }},
    {"startcam stopcam setinitialcamera", read_camera},
    // The first three are judged as entities, and the game reads nothing of the others.
    {"create set delete aiscriptname spawnbot removebot botgebugging setbotgoalstate setbotgoalpriority setaasstate "
     "entityscriptname wm_set_main_objective",
     [](ArgumentReader& r) { r.skip_rest(); }},

    {"gotomarker",
     [](ArgumentReader& r) { read_move_options(r.name(Sought::marker).numbers(), "wait accel deccel turntotarget relative"); }},
    {"followspline", read_spline_move},
    {"followpath", [](ArgumentReader& r) { read_move_options(r.numbers().name(Sought::spline).numbers(), "wait length"); }},
    {"faceangles", read_turn},
    {"setrotation", [](ArgumentReader& r) { r.numbers(3); }},
    {"setspeed", [](ArgumentReader& r) { r.numbers(3).options("gravity lowgravity"); }},
    {"setposition", [](ArgumentReader& r) { r.name(Sought::marker); }},
    {"attachtotag", [](ArgumentReader& r) { r.name(Sought::leader).text(); }},
    {"attatchtotrain", [](ArgumentReader& r) { r.name(Sought::leader).numbers(); }},

    {"setstate", [](ArgumentReader& r) { r.name(Sought::any_targets).choice("state", "default invisible underconstruction"); }},
    {"alertentity", [](ArgumentReader& r) { r.rest().as(Sought::usable); }},
    {"kill repairmg42 disablemessage", [](ArgumentReader& r) { r.name(Sought::any_targets); }},
    {"spawnrubble", [](ArgumentReader& r) { r.rest().as(Sought::any_targets); }},
    {"setdamagable", [](ArgumentReader& r) { r.name(Sought::any_targets).numbers(); }},
    {"construct", [](ArgumentReader& r) { r.name(Sought::constructible); }},
    {"constructible_class", [](ArgumentReader& r) { r.within("the class", 1, 3); }},
    {"constructible_weaponclass", [](ArgumentReader& r) { r.within("the weapon class", 1, 3); }},
    {"constructible_health", [](ArgumentReader& r) { r.within("the health", 1, no_limit); }},
    {"constructible_duration", [](ArgumentReader& r) { r.within("the duration", 0, no_limit); }},
    {"constructible_constructxpbonus constructible_destructxpbonus",
     [](ArgumentReader& r) { r.within("the points", 0, no_limit); }},
    {"constructible_chargebarreq",
     [](ArgumentReader& r) { r.refuse_if(r.numbers().fraction() < 0, "the number of charge bars cannot be negative"); }},
    {"setmodelfrombrushmodel", [](ArgumentReader& r) { r.name(Sought::brush_model).options("nonsolid useoriginforpvs"); }},
    {"settankammo", [](ArgumentReader& r) { r.name(Sought::vehicle).numbers(); }},
    {"addtankammo", [](ArgumentReader& r) { read_with_optional_number(r.name(Sought::vehicle).numbers()); }},

    {"wm_axis_respawntime wm_allied_respawntime", read_wave_period},
    {"wm_set_round_timelimit setdebuglevel", [](ArgumentReader& r) { r.numbers(); }},
    {"wm_setwinner", [](ArgumentReader& r) { r.within("the winner", -1, 1); }},
    {"wm_set_defending_team", [](ArgumentReader& r) { r.within("the team", 0, 1); }},
    {"wm_number_of_objectives", [](ArgumentReader& r) { r.within("the number of objectives", 1, most_objectives); }},
    {"wm_objective_status",
     [](ArgumentReader& r) { r.within("the objective", 1, most_objectives).lenient_team().within("the status", 0, 2); }},
    {"setautospawn", [](ArgumentReader& r) { r.name(Sought::spawn_area).lenient_team().pace(Pace::may_block); }},
    {"setchargetimefactor", read_charge_factor},
    {"sethqstatus", [](ArgumentReader& r) { r.within("the team", 0, 1).numbers(); }},
    {"wm_announce changemodel mu_play mu_queue allowtankenter allowtankexit", [](ArgumentReader& r) { r.text(); }},
    {"wm_announce_icon", [](ArgumentReader& r) { r.within("the icon", 0, 7).text(); }},
    {"wm_teamvoiceannounce wm_addteamvoiceannounce wm_removeteamvoiceannounce",
     [](ArgumentReader& r) { r.lenient_team().text(); }},
    {"wm_voiceannounce",
     [](ArgumentReader& r) {
       r.within("the team", 0, 1)
           .choice("voice",
                   "sys_needmedic sys_needengineer sys_needlt sys_needcovertops sys_mendown sys_objcaptured sys_objlost "
                   "sys_objdestroyed sys_constructcomplete sys_constructfailed sys_destroyed");
     }},

    {"playsound",
     [](ArgumentReader& r) { r.text().options("looping forever volume", [&](std::string_view option) {
         if (option == "volume") read_with_optional_number(r);
       }); }},
    {"togglespeaker enablespeaker disablespeaker print", [](ArgumentReader& r) { r.rest(); }},
    {"mu_start", [](ArgumentReader& r) { read_with_optional_number(r.text()); }},
    {"mu_stop", read_with_optional_number},
    {"mu_fade", read_music_fade},
    {"fadeallsounds",
     [](ArgumentReader& r) { r.refuse_if(r.choice("direction", "up down").numbers().number() == 0, "the time cannot be 0"); }},
    {"remapshader", [](ArgumentReader& r) { r.text().text(); }},
    {"setglobalfog", read_fog},
    {"startanimation", read_animation_start},
    {"playanim", read_animation},
    {"printaccum printglobalaccum", [](ArgumentReader& r) { r.within("the index", 0, last_printable_accumulator); }},
});

std::vector<const Signature*> signatures_by_verb() {
  std::vector<const Signature*> table(et::action_forms().size());
  for (const Signature& signature : signatures) {
    for (const std::string_view name : split(signature.actions, " "))
      table.at(et::find_verb(name).value()) = &signature;
  }
  return table;
}

}  // namespace

Reading read_action(const et::Action& action) {
  static const std::vector<const Signature*> table = signatures_by_verb();
  ArgumentReader reader(action);
  if (const Signature* signature = table.at(action.verb)) signature->read(reader);
  reader.finish();
  return std::move(reader.reading);
}

}  // namespace gentity::check
