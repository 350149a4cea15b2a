// What a client is sent, as sentences that hold no entity number or asset index, so that two servers can be compared.
#pragma once

#include "net/et/onlookers.hpp"

namespace gentity::net::et {

/// Each with the time at which it was first true.
using SentFacts = std::map<std::string, Time>;

/// Such as "mover", "missile 15" for dynamite, and "event 124".
std::string kind_of(const WireEntity& entity);
/// The kind, and the entity's brushes or place.
std::string identity_of(const WireEntity& entity);

/// A fact for the entity, and one for each field that is not 0. A field that holds a choice, such as a team or a model,
/// has its value. With `exact`, so have places, sizes and durations.
std::vector<std::string> entity_facts(const std::string& name, const WireEntity& entity, const SentStrings& strings,
                                      bool exact);
/// Where a missile's present flight began and how fast, or where it rests.
std::string flight_fact(const WireEntity& missile);
std::string event_fact(const SentEvent& event, const SentStrings& strings);
std::string command_fact(const std::string& command);
/// `entities` are those that the text may name by number.
std::vector<std::string> configstring_facts(int index, const SentStrings& strings, const SentEntities& entities);

/// A line for each fact that only one side has: "missing: ..." or "extra: ...". With a `tolerance`, also "late: ..." or
/// "early: ..." for an entity, event or command that first came at another time. Each has the time, for a reader.
std::map<std::string, std::string> compare_facts(const SentFacts& recorded, const SentFacts& ours,
                                                 std::optional<Time> tolerance = {});

}  // namespace gentity::net::et
