#include "tools/inspector/map_info.hpp"

#include <fmt/core.h>

#include "app/json_writer.hpp"
#include "engine/content/report.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "tools/inspector/binary_response.hpp"
#include "tools/inspector/entity_summary.hpp"
#include "tools/inspector/map_mesh.hpp"

namespace gentity::inspector {
namespace {

HttpResponse geometry_of(const Map& map) {
  const MapMesh mesh = make_map_mesh(map);
  std::string head;
  JsonWriter json(head);
  json.begin_object().member("vertices", mesh.vertices.size()).member("indices", mesh.indices.size());
  json.key("pieces").begin_array();
  for (const MeshPiece& piece : mesh.pieces) {
    json.begin_object().member("model", piece.model).member("layer", to_string(piece.layer));
    json.member("first", piece.first).member("count", piece.count).end_object();
  }
  json.end_array().end_object();
  return binary_response(std::move(head), {bytes_of<Vec3>(mesh.vertices), bytes_of<std::uint32_t>(mesh.indices)});
}

}  // namespace

MapInfo::MapInfo(const Level& level, replay::MapOrigin origin, std::int64_t id)
    : id_(id),
      origin_(std::move(origin)),
      map_(level.map()),
      options_{.mods = cpp_mods_of(level), .lua_mods = lua_mods_of(level)} {
  for (const auto& [name, value] : given_settings(level)) options_.settings.push_back({name, value});
  for_each_entity(level, [&](Entity entity) {
    if (const MapEntity* source = source_of(level, entity)) {
      spawned_[source->index] = {entity, std::string(level.classname(entity)), std::string(name_of(level, entity))};
    }
  });
}

const HttpResponse& MapInfo::geometry() const {
  return geometry_.get([this] { return geometry_of(map_); });
}

const check::EntityGraph& MapInfo::wiring() const {
  return wiring_.get([this] { return check::entity_graph(map_, options_); });
}

const check::Report& MapInfo::report() const {
  return report_.get([this] { return check::check_map(map_, options_); });
}

std::string MapInfo::script_document() const {
  // The built-in level keeps its script under either game.
  const GameFile none;
  const GameFile& script = map_.game() == GameKind::et ? map_.data().script->file() : none;
  std::string text;
  JsonWriter(text).begin_object().member("file", script.name).member("source", script.bytes).end_object();
  return text;
}

std::string MapInfo::renumbered(std::string message, int map_entity) const {
  const std::string prefix = fmt::format("entity {}: ", map_entity);
  if (!message.starts_with(prefix)) return message;
  const auto found = spawned_.find(map_entity);
  message.erase(0, prefix.size());
  if (found == spawned_.end()) return message;
  const auto& [entity, classname, name] = found->second;
  if (!equal_ignoring_case(message.substr(0, classname.size()), classname)) message.insert(0, classname + ": ");
  std::string addition = fmt::format(" {}", entity.slot);
  const std::string quoted = ' ' + in_quotes(name);
  if (!name.empty() && message.compare(classname.size(), quoted.size(), quoted) != 0) addition += quoted;
  return message.insert(classname.size(), addition);
}

std::string MapInfo::findings_document(std::span<const Diagnostic> in_play) const {
  const std::vector<check::GraphNode>& nodes = wiring().nodes;
  std::string text;
  JsonWriter json(text);
  const auto write = [&](const Diagnostic& finding) {
    json.begin_object().member("severity", to_string(finding.severity)).member("rule", finding.rule);
    json.member("message", finding.entity ? renumbered(finding.message, *finding.entity) : finding.message);
    json.member("file", finding.file);
    if (finding.line != 0) json.member("line", finding.line);
    if (finding.entity) json.member("map_entity", *finding.entity);
    if (const auto found = spawned_.find(finding.entity.value_or(-1)); found != spawned_.end()) {
      const auto& [entity, classname, name] = found->second;
      json.member("entity", entity.slot).member("generation", entity.generation);
      json.member("classname", classname).member("name", name);
    }
    if (finding.entity > 0 && *finding.entity < std::ssize(nodes))
      json.member("origin", nodes[*finding.entity].position);
    json.end_object();
  };
  json.begin_object().key("findings").begin_array();
  for (const Diagnostic& finding : report().findings) write(finding);
  json.end_array().key("in_play").begin_array();
  for (const Diagnostic& diagnostic : in_play) write(diagnostic);
  json.end_array().end_object();
  return text;
}

}  // namespace gentity::inspector
