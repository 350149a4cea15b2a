#include "check/wiring.hpp"

#include "check/flow.hpp"
#include "core/text.hpp"

namespace gentity::check {
namespace {

/// Where more links than this would join those that mention a name to those that have it, one node stands between.
constexpr std::size_t most_links_by_one_name = 4096;

class Wirer {
 public:
  explicit Wirer(const Survey& survey) : survey_(survey), flow_(survey) {}

  Wiring wire() && {
    for (const Thing& thing : survey_.things) {
      wiring_.nodes.push_back({.kind = thing.created ? Node::Kind::created : Node::Kind::entity,
                               .entity = thing.index(),
                               .classname = thing.classname,
                               .targetname = thing.targetname,
                               .scriptname = thing.scriptname,
                               .position = thing.position,
                               .file = thing.created ? survey_.script.file : survey_.entity_file(),
                               .line = thing.line_of("classname")});
    }
    for (const Thing& thing : survey_.things) wire_keys(thing);
    for (const Routine& routine : survey_.routines) wire_actions(routine);
    return std::move(wiring_);
  }

 private:
  void wire_keys(const Thing& thing) {
    for (const KeyMention& mention : thing.mentions) {
      const Things& found = survey_.named(mention.name);
      const Link link{.from = thing.number,
                      .kind = mention.key == "target" ? Link::Kind::target : Link::Kind::key,
                      .label = mention.key};
      if (thing.is({"target_script_trigger"}) && mention.key == "target" && thing.block) {
        // It runs its own copy of the block, which is drawn as the first entity's.
        const std::size_t owner = owner_of(*thing.block);
        if (owner != thing.number) add({thing.number, owner, Link::Kind::trigger, thing.target});
        if (found.empty() || found == Things{&thing}) continue;
      }
      connect(link, found, mention.name);
    }
  }

  void wire_actions(const Routine& routine) {
    const std::size_t from = owner_of(routine.block);
    for (std::size_t i = 0; i < routine.readings.size(); ++i) {
      const et::Action& action = routine.action(i);
      for (const Mention& mention : routine.readings[i].mentions) {
        if (mention.triggers()) {
          wire_trigger({from, from, Link::Kind::trigger, mention.trigger, action.line}, routine, mention);
        } else if (const Things& found = survey_.found_by(mention);
                   mention.sought == Sought::spawn_area && !found.empty()) {
          add({from, found.front()->number, Link::Kind::action, std::string(action.form().name), action.line});
        } else {
          connect({from, from, Link::Kind::action, std::string(action.form().name), action.line}, found, mention.name);
        }
      }
    }
  }

  void wire_trigger(Link link, const Routine& routine, const Mention& mention) {
    const std::optional<std::size_t> block = survey_.script.find_block(mention.name);
    if (mention.sought == Sought::everyone) {
      link.to = node_for("global " + mention.trigger);
      add(link);
      if (!expanded_.insert(link.to).second) return;
      for (const std::size_t callee : flow_.callees(routine.block, mention)) {
        add({link.to, owner_of(survey_.routines[callee].block), link.kind, link.label, link.line});
      }
    } else if (mention.sought == Sought::self || block == routine.block) {
      return;
    } else if (block && survey_.is_used(*block)) {
      link.to = owner_of(*block);
      add(link);
    } else {
      connect(link, survey_.found_by(mention), mention.name);
    }
  }

  void connect(Link link, const Things& bearers, const std::string& name) {
    std::size_t& made = links_by_name_[&bearers];
    made += bearers.size();
    if (bearers.empty() || (made > most_links_by_one_name && made > bearers.size() && bearers.size() > 1)) {
      link.to = node_for(name);
      add(link);
      if (bearers.empty() || !expanded_.insert(link.to).second) return;
      link.from = link.to;
    }
    for (const Thing* bearer : bearers) {
      link.to = bearer->number;
      add(link);
    }
  }

  void add(const Link& link) {
    if (known_.emplace(link.from, link.to, link.kind, lowercase(link.label)).second) wiring_.links.push_back(link);
  }

  /// The node from which a block's links start: its first entity, but not a mere script trigger if there is another.
  std::size_t owner_of(std::size_t block) {
    const auto [owner, is_new] = owners_.try_emplace(block, wiring_.nodes.size());
    if (!is_new) return owner->second;
    const Things& bearers = survey_.bearers(block);
    const auto proper =
        std::ranges::find_if(bearers, [](const Thing* each) { return !each->is({"target_script_trigger"}); });
    if (!bearers.empty()) return owner->second = (proper != bearers.end() ? *proper : bearers.front())->number;
    const et::Block& text = survey_.script.blocks[block];
    wiring_.nodes.push_back(
        {.kind = Node::Kind::block, .scriptname = text.name, .file = survey_.script.file, .line = text.line});
    return owner->second;
  }

  std::size_t node_for(const std::string& name) {
    const auto [node, is_new] = names_.try_emplace(lowercase(name), wiring_.nodes.size());
    if (is_new) wiring_.nodes.push_back({.kind = Node::Kind::name, .targetname = name});
    return node->second;
  }

  const Survey& survey_;
  const Flow flow_;
  Wiring wiring_;
  std::set<std::tuple<std::size_t, std::size_t, Link::Kind, std::string>> known_;
  std::map<std::size_t, std::size_t> owners_;
  std::map<std::string, std::size_t> names_;
  std::map<const Things*, std::size_t> links_by_name_;
  std::set<std::size_t> expanded_;
};

}  // namespace

Wiring wiring_of(const Map& map, const LevelOptions& options) {
  return Wirer(Survey(map, Survey::Scope::map_and_script, options)).wire();
}

Wiring wiring_of_script(std::string_view text, std::string_view file_name, const LevelOptions& options) {
  const Map map = blank_map(GameKind::et).with_script(text, file_name);
  return Wirer(Survey(map, Survey::Scope::script_alone, options)).wire();
}

}  // namespace gentity::check
