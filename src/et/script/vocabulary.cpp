#include "et/script/vocabulary.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace gentity::et {
namespace {

constexpr auto events = std::to_array<std::string_view>(
    {"spawn", "trigger", "activate", "pain", "death", "rebirth", "buildstart", "built", "decayed", "failed",
     "destroyed", "dynamited", "defused", "mg42", "playerstart", "stopcam", "message", "exploded"});
static_assert(events.size() == static_cast<std::size_t>(ScriptEvent::exploded) + 1);

// The misspellings are the game's.
constexpr auto forms = std::to_array<ActionForm>({
    {"abortifnotsingleplayer", ""},
    {"abortifwarmup", ""},
    {"abortmove", ""},
    {"accum", "INDEX OPERATION VALUE"},
    {"addtankammo", "TARGET ROUNDS [MOST]"},
    {"aiscriptname", ""},
    {"alertentity", "TARGET"},
    {"allowtankenter", "yes|no"},
    {"allowtankexit", "yes|no"},
    {"attachtotag", "PARENT TAG"},
    {"attatchtotrain", "LEADER DISTANCE"},
    {"botgebugging", ""},
    {"changemodel", "PATH"},
    {"construct", "TARGET"},
    {"constructible_chargebarreq", "BARS"},
    {"constructible_class", "1|2|3"},
    {"constructible_constructxpbonus", "POINTS"},
    {"constructible_destructxpbonus", "POINTS"},
    {"constructible_duration", "MS"},
    {"constructible_health", "HEALTH"},
    {"constructible_weaponclass", "1|2|3"},
    {"create", "{ KEY VALUE ... }"},
    {"cvar", "NAME OPERATION VALUE"},
    {"delete", "{ KEY VALUE ... }"},
    {"disablemessage", "TARGET"},
    {"disablespeaker", "NAME"},
    {"enablespeaker", "NAME"},
    {"entityscriptname", "NAME"},
    {"faceangles", "PITCH YAW ROLL MS|gototime [accel|deccel]"},
    {"fadeallsounds", "up|down MS"},
    {"followpath", "DIRECTION SPLINE SPEED [wait] [length L]"},
    {"followspline", "DIRECTION SPLINE SPEED [wait] [length L] [roll FROM BY] [dampin] [dampout]"},
    {"freezeanimation", ""},
    {"globalaccum", "INDEX OPERATION VALUE"},
    {"gotomarker", "MARKER SPEED [accel|deccel] [turntotarget] [relative OTHER] [wait]"},
    {"halt", ""},
    {"kill", "TARGET"},
    {"mu_fade", "VOLUME MS"},
    {"mu_play", "FILE"},
    {"mu_queue", "FILE"},
    {"mu_start", "FILE [MS]"},
    {"mu_stop", "[MS]"},
    {"playanim", "FIRST LAST [looping MS|untilreachmarker|forever] [rate FPS]"},
    {"playsound", "SOUND [looping] [volume V]"},
    {"print", "[/LEVEL] TEXT"},
    {"printaccum", "INDEX"},
    {"printglobalaccum", "INDEX"},
    {"remapshader", "OLD NEW"},
    {"remapshaderflush", ""},
    {"remove", ""},
    {"removebot", ""},
    {"repairmg42", "TARGET"},
    {"resetscript", ""},
    {"set", "{ KEY VALUE ... }"},
    {"setaasstate", ""},
    {"setautospawn", "DESCRIPTION TEAM"},
    {"setbotgoalpriority", ""},
    {"setbotgoalstate", ""},
    {"setchargetimefactor", "TEAM CLASS FACTOR"},
    {"setdamagable", "TARGET 0|1"},
    {"setdebuglevel", "LEVEL"},
    {"setglobalfog", "1 MS, or 0 MS ( R G B ) DEPTH"},
    {"sethqstatus", "TEAM 0|1"},
    {"setinitialcamera", ""},
    {"setmodelfrombrushmodel", "NAME [nonsolid] [useoriginforpvs]"},
    {"setposition", "MARKER"},
    {"setrotation", "PITCH YAW ROLL"},
    {"setspeed", "X Y Z [gravity|lowgravity]"},
    {"setstate", "TARGET default|invisible|underconstruction"},
    {"settankammo", "TARGET ROUNDS"},
    {"spawnbot", ""},
    {"spawnrubble", "NAME"},
    {"startanimation", "FIRST COUNT FPS [norandom] [nolerp] [noloop]"},
    {"startcam", ""},
    {"stopcam", ""},
    {"stoprotation", ""},
    {"stopsound", ""},
    {"togglespeaker", "NAME"},
    {"trigger", "SCRIPTNAME NAME"},
    {"unfreezeanimation", ""},
    {"wait", "MS, or random LEAST MOST"},
    {"wm_addteamvoiceannounce", "TEAM SOUND"},
    {"wm_allied_respawntime", "SECONDS"},
    {"wm_announce", "TEXT"},
    {"wm_announce_icon", "ICON TEXT"},
    {"wm_axis_respawntime", "SECONDS"},
    {"wm_endround", ""},
    {"wm_number_of_objectives", "COUNT"},
    {"wm_objective_status", "NUMBER TEAM STATUS"},
    {"wm_removeteamvoiceannounce", "TEAM SOUND"},
    {"wm_set_defending_team", "TEAM"},
    {"wm_set_main_objective", "TARGET TEAM"},
    {"wm_set_round_timelimit", "MINUTES"},
    {"wm_setwinner", "-1|0|1"},
    {"wm_teamvoiceannounce", "TEAM SOUND"},
    {"wm_voiceannounce", "TEAM NAME"},
});
static_assert(std::ranges::is_sorted(forms, {}, &ActionForm::name));

}  // namespace

std::string_view to_string(ScriptEvent event) { return events.at(static_cast<std::size_t>(event)); }

std::optional<ScriptEvent> find_event(std::string_view name) {
  const auto* found = std::ranges::find(events, lowercase(name));
  if (found == events.end()) return std::nullopt;
  return static_cast<ScriptEvent>(found - events.begin());
}

bool takes_text(ScriptEvent event) {
  using enum ScriptEvent;
  return event == trigger || event == activate || event == buildstart || event == built || event == decayed ||
         event == destroyed || event == mg42;
}

std::vector<std::string> event_names() { return {events.begin(), events.end()}; }

std::span<const ActionForm> action_forms() { return forms; }

std::optional<std::size_t> find_verb(std::string_view name) {
  const std::string wanted = lowercase(name);
  const auto* found = std::ranges::lower_bound(forms, std::string_view(wanted), {}, &ActionForm::name);
  if (found == forms.end() || found->name != wanted) return std::nullopt;
  return found - forms.begin();
}

std::vector<std::string> action_names() {
  std::vector<std::string> names;
  names.reserve(forms.size());
  for (const ActionForm& form : forms) names.emplace_back(form.name);
  return names;
}

}  // namespace gentity::et
