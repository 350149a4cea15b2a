// A whole level as bytes. One description of the state serves saving, hashing and restoring.
#include <fmt/core.h>

#include "engine/core/save_format.hpp"
#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/host_link.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/mod_host.hpp"
#include "engine/level/save_checks.hpp"
#include "engine/level/setup.hpp"

namespace gentity {
namespace {

[[noreturn]] void does_not_fit(std::string_view what, std::string_view name) {
  throw InputError(
      fmt::format("the save needs the {} {}, which this game and its mods do not declare", what, in_quotes(name)));
}

struct SavedPortal : OpenPortal {
  void declare(Fields& fields) {
    fields.state("first_area", first_area);
    fields.state("second_area", second_area);
    fields.state("count", count);
  }
};

struct SavedMod : LuaMod {
  void declare(Fields& fields) {
    fields.state("name", name);
    fields.state("source", source);
  }
};

/// The start of a save: what must be known before the level's state can be constructed.
struct SaveHeader {
  std::string map_name;
  std::uint64_t map_hash = 0;
  Edition edition = Edition::v2_60;  ///< The default is that of saves from before there was a choice.
  LevelClock clock;
  std::size_t max_entities = 0;
  std::vector<KeyValue> settings;
  std::uint64_t link_count = 0;
  std::vector<SavedPortal> portals;
  std::optional<std::vector<SavedMod>> lua_mods;

  void declare(Fields& fields) {
    fields.state("map_name", map_name);
    fields.state("map_hash", map_hash);
    fields.state("edition", edition);
    fields.state("start", clock.start);
    fields.state("now", clock.now);
    fields.state("previous", clock.previous);
    fields.state("frame_length", clock.frame_length);
    fields.state("frames", clock.frames);
    fields.state("paused", clock.paused);
    fields.state("max_entities", max_entities);
    fields.state("settings", settings);
    fields.state("link_count", link_count);
    fields.state("portals", portals);
    fields.state("lua_mods", lua_mods);
  }
};

struct SavedPart {
  const PartType& type;
  void* part;

  void declare(Fields& fields) const { type.declare(part, fields); }
};

/// One entity, with names in place of the indices that hold only in this process. One object is reused for all.
class SavedEntity {
 public:
  /// `in_under_new_code` reads after a mod was reloaded, and drops the parts that are no longer declared.
  enum class Direction : std::uint8_t { out, in, in_under_new_code };

  SavedEntity(LevelState& state, Direction direction)
      : state_(state), reading_(direction != Direction::out), new_code_(direction == Direction::in_under_new_code) {}

  void transfer(Fields& fields, Entity entity) {
    entity_ = entity;
    fields.state("entity", *this);
  }

  void declare(Fields& fields) {
    Record& record = state_.pool[entity_.slot];
    transfer_names(fields, record);
    std::uint32_t traits = record.traits & mark::saved;
    fields.state("traits", traits);
    if (reading_) record.traits = traits & mark::saved;
    fields.state("motion", record.motion);
    fields.state("next_think", record.next_think);
    fields.state("spawnflags", record.spawnflags);
    fields.state("health", record.health);
    fields.state("map_index", record.map_index);
    fields.state("shared", record.shared);

    bool has_net = record.net != nullptr;
    fields.state("has_net", has_net);
    if (has_net) fields.state("net", reading_ ? state_.parts.add_net(record) : *record.net);
    transfer_parts(fields, record);
  }

 private:
  void transfer_names(Fields& fields, Record& record) {
    const Definitions& definitions = state_.definitions;
    const auto transfer = [&](std::string_view field, const std::string& current) -> const std::string& {
      text_ = current;
      fields.state(field, text_);
      return text_;
    };
    record.class_index = definitions.find_class(transfer("classname", definitions.class_at(record.class_index).name));
    if (record.class_index == 0 && new_code_) {
      throw InputError(
          fmt::format("the level has entities of the class {}, so the mod must still declare it", in_quotes(text_)));
    }
    if (record.class_index == 0) does_not_fit("class", text_);
    record.targetname = state_.names.intern(transfer("targetname", state_.names.text(record.targetname)));
    record.target = state_.names.intern(transfer("target", state_.names.text(record.target)));
    for (std::size_t which = 0; which < detail::callback_count; ++which) {
      std::uint16_t& id = record.callbacks.at(which);
      if (transfer(to_string(static_cast<Callback>(which)), definitions.callback_name(id)).empty() || !reading_)
        continue;
      id = definitions.find_callback(text_, static_cast<Callback>(which));
      if (id == 0) does_not_fit("callback", text_);
    }
  }

  void transfer_parts(Fields& fields, Record& record) {
    const Definitions& definitions = state_.definitions;
    part_names_.clear();
    for (detail::PartHeader* header = record.parts; header != nullptr; header = header->next) {
      part_names_.emplace_back(definitions.part_at(header->type).name.text);
    }
    fields.state("parts", part_names_);
    // The list has the newest first, so it is rebuilt from its end.
    for (std::size_t i = reading_ ? part_names_.size() : 0; i-- > 0;) {
      const std::uint16_t type = definitions.find_part(part_names_[i]);
      if (type == 0 && !new_code_) does_not_fit("part", part_names_[i]);
      if (type != 0) state_.parts.add(record, type);
    }
    Parts parts{definitions, record};
    fields.state("private", parts);
  }

  struct Parts {
    const Definitions& definitions;
    Record& record;

    void declare(Fields& fields) const {
      for (detail::PartHeader* header = record.parts; header != nullptr; header = header->next) {
        SavedPart saved{definitions.part_at(header->type), header->part()};
        fields.state(saved.type.name.text, saved);
      }
    }
  };

  LevelState& state_;
  bool reading_;
  bool new_code_;
  Entity entity_;
  std::string text_;
  std::vector<std::string> part_names_;
};

void for_each_entity(const LevelState& state, const auto& visit) {
  for (std::uint32_t slot = 0; slot < state.pool.records().capacity; ++slot) {
    if (const Entity entity = state.pool.at(slot)) visit(entity);
  }
}

void transfer_body(Fields& fields, LevelState& state, SavedEntity::Direction direction) {
  fields.state("random", state.random);
  fields.state("outbox", state.outbox);
  fields.state("pool", state.pool);
  SavedEntity saved(state, direction);
  for_each_entity(state, [&](Entity entity) { saved.transfer(fields, entity); });
}

void write_level(SaveWriter& writer, LevelState& state) {
  SaveHeader save_header{.map_name = state.setup.map.name(),
                         .map_hash = state.setup.map.data().hash,
                         .edition = state.setup.map.edition(),
                         .clock = state.clock,
                         .max_entities = state.max_entities,
                         .link_count = state.space.link_count()};
  for (const auto& [name, value] : state.settings) save_header.settings.push_back({name, value});
  for (const OpenPortal& portal : state.space.open_portals()) save_header.portals.push_back({portal});
  if (!state.setup.lua_mods.empty()) save_header.lua_mods.emplace();
  for (const LuaMod& mod : state.setup.lua_mods) save_header.lua_mods->push_back({mod});
  writer.state("heading", save_header);
  transfer_body(writer, state, SavedEntity::Direction::out);
}

/// Rebuilds what a save leaves out. Every entity starts awake, and goes back to sleep in the next frame if it can.
void rebuild_indices(LevelState& state) {
  state.pool.finish_restore();
  for_each_entity(state, [&](Entity entity) {
    check_saved_entity(state, entity);
    const Record& record = state.pool[entity.slot];
    if (state.pool.is_client_slot(entity.slot)) state.joined |= std::uint64_t{1} << entity.slot;
    if (record.targetname != 0) state.names.slots_named(record.targetname).insert(entity.slot);
    if (record.net != nullptr) state.networked.insert(entity.slot);
    if (record.shared.link.linked) state.space.reindex(entity, record.shared);
    if (record.motion == MotionKind::missile) wake_missile(state, entity);
    state.scheduler.wake(entity.slot);
  });
}

/// A save of an earlier release lacks the settings that have been added since. They get their defaults.
void add_missing_settings(LevelState& state) {
  Record* world = state.pool.find(world_entity);
  for (const std::uint16_t type : state.definitions.settings_parts()) {
    if (world != nullptr && find_part(*world, state.definitions.part_at(type)) == nullptr)
      state.parts.add(*world, type);
  }
}

Level read_level(SaveReader& reader, const SaveHeader& save_header, LevelSetup setup,
                 SavedEntity::Direction direction) {
  auto state = std::make_unique<LevelState>(std::move(setup), save_header.clock);
  state->max_entities = save_header.max_entities;
  for (const auto& [name, value] : save_header.settings) state->settings[name] = value;
  state->space.restore(save_header.link_count, {save_header.portals.begin(), save_header.portals.end()});
  transfer_body(reader, *state, direction);
  add_missing_settings(*state);
  rebuild_indices(*state);
  Level level = detail::LevelAccess::make(std::move(state));
  for_each_entity(level_state(level), [&](Entity entity) { rules_of(level).check_saved(level, entity); });
  check_saved_match(level);
  for_each_player(level, [&](Entity player, Client& client) { migrate_saved_player(level, player, client); });
  return level;
}

enum class ModMismatch : std::uint8_t { refuse, take };

[[noreturn]] void refuse_mods(std::span<const LuaMod> saved, std::span<const LuaMod> own) {
  const auto names = [](std::span<const LuaMod> mods) {
    std::vector<std::string> quoted;
    for (const LuaMod& mod : mods) quoted.push_back(in_quotes(mod.name));
    return mods.empty() ? "none" : joined(quoted, ", ");
  };
  const std::string difference =
      names(saved) == names(own)
          ? fmt::format("the save has other code for the level's Lua mods ({})", names(own))
          : fmt::format("the save's Lua mods ({}) are not the level's ({})", names(saved), names(own));
  throw InputError(difference + "; Level::restore_with_mods takes the save's");
}

/// The level's own setup, with the edition and the Lua mods that the save was made with.
LevelSetup setup_for(const SaveHeader& save_header, LevelSetup setup, ModMismatch on_mismatch) {
  std::vector<LuaMod> mods;
  if (save_header.lua_mods) mods.assign(save_header.lua_mods->begin(), save_header.lua_mods->end());
  const bool same_mods = std::ranges::equal(
      mods, setup.lua_mods, [](const LuaMod& a, const LuaMod& b) { return a.name == b.name && a.source == b.source; });
  if (!same_mods && on_mismatch == ModMismatch::refuse) refuse_mods(mods, setup.lua_mods);
  const Edition before = setup.map.edition();
  setup.map = setup.map.with_edition(save_header.edition);
  if (setup.map.edition() != before || !same_mods) load_definitions(setup, std::move(mods));
  return setup;
}

void hand_over_observers(LevelState& from, LevelState& to) {
  to.event_logger = std::move(from.event_logger);
  to.input_log = std::move(from.input_log);
  to.hook_observers = from.hook_observers;
  to.host_link = from.host_link;
}

void restore_level(Level& level, std::string_view bytes, ModMismatch on_mismatch) {
  LevelState& state = level_state(level);
  const Map& map = level.map();
  require_between_frames(state, "restore");
  SaveReader reader(bytes);
  SaveHeader save_header;
  reader.state("heading", save_header);
  if (save_header.map_hash != map.data().hash) {
    throw InputError(save_header.map_name == map.name()
                         ? fmt::format("the save is of another version of the map {}", map.name())
                         : fmt::format("the save is of the map {}, not {}", save_header.map_name, map.name()));
  }
  if (save_header.edition > Edition::legacy)
    throw InputError("the save is of an edition that this gentity does not know");
  check_saved_clock(save_header.clock, state.rules);

  Level restored =
      read_level(reader, save_header, setup_for(save_header, state.setup, on_mismatch), SavedEntity::Direction::in);
  level_state(restored).reports = std::move(state.reports);
  hand_over_observers(state, level_state(restored));
  level_state(restored).event_logger.forget_causes();
  host_link_of(restored).drop_step();
  level = std::move(restored);
}

}  // namespace

void load_mod(Level& level, const LuaMod& mod) {
  LevelState& state = level_state(level);
  std::vector<LuaMod> mods = state.setup.lua_mods;
  const auto replaced = std::ranges::find(mods, mod.name, &LuaMod::name);
  (replaced != mods.end() ? *replaced : mods.emplace_back()) = mod;
  LevelSetup setup = state.setup;
  load_definitions(setup, std::move(mods));

  const std::string bytes = level.save();
  SaveReader reader(bytes);
  SaveHeader save_header;
  reader.state("heading", save_header);
  Level next = read_level(reader, save_header, std::move(setup), SavedEntity::Direction::in_under_new_code);
  level_state(next).reports = state.reports;
  const std::shared_ptr<ModHost> earlier = state.setup.mod_host;
  mod_host_of(next)->take_over(next, earlier.get(), mod.name);

  hand_over_observers(state, level_state(next));
  level_state(next).outbox.take_pending(state.outbox);
  level = std::move(next);
  const CallScope nested(level);
  level_state(level).event_logger.cause = 0;
  level.log("load_mod", {}, mod.name);
  mod_host_of(level)->resume(level, earlier.get(), mod.name);
}

std::string Level::save() const {
  require_between_frames(*state_, "save");
  SaveWriter writer(SaveWriter::Keep::bytes);
  write_level(writer, *state_);
  return std::move(writer).finish();
}

std::uint64_t Level::hash() const {
  SaveWriter writer(SaveWriter::Keep::hash_only);
  write_level(writer, *state_);
  return writer.hash();
}

Level Level::clone() const {
  LevelSetup setup = state_->setup;
  // An interpreter must not serve two levels, which may run on two threads.
  if (!setup.lua_mods.empty()) load_definitions(setup, state_->setup.lua_mods);
  const std::string bytes = save();
  SaveReader reader(bytes);
  SaveHeader save_header;
  reader.state("heading", save_header);
  Level copy = read_level(reader, save_header, std::move(setup), SavedEntity::Direction::in);
  level_state(copy).reports = state_->reports;
  // The copy reads what the original would, but its writes stay in memory and no server hosts it.
  level_state(copy).host_link =
      std::make_shared<HostLink>(std::make_shared<Storage>(*state_->host_link->storage), nullptr);
  return copy;
}

void Level::restore(std::string_view bytes) { restore_level(*this, bytes, ModMismatch::refuse); }

void Level::restore_with_mods(std::string_view bytes) { restore_level(*this, bytes, ModMismatch::take); }

}  // namespace gentity
