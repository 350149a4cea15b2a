#include "inspector/atlas.hpp"

#include "app/json_writer.hpp"
#include "game/level_state.hpp"
#include "game/map_data.hpp"
#include "inspector/map_mesh.hpp"
#include "inspector/packet.hpp"

namespace gentity::inspector {
namespace {

Reply geometry_of(const Map& map) {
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
  return packet(std::move(head), {bytes_of<Vec3>(mesh.vertices), bytes_of<std::uint32_t>(mesh.indices)});
}

}  // namespace

Atlas::Atlas(const Level& level)
    : map_(level.map()), options_{.mods = level.state().setup.mods, .lua_mods = level.state().setup.lua_mods} {
  for (const auto& [name, value] : level.state().settings) options_.settings.push_back({name, value});
}

const Reply& Atlas::geometry() const {
  return geometry_.get([this] { return geometry_of(map_); });
}

const check::Wiring& Atlas::wiring() const {
  return wiring_.get([this] { return check::wiring_of(map_, options_); });
}

const check::Report& Atlas::report() const {
  return report_.get([this] { return check::check_map(map_, options_); });
}

std::string Atlas::script_document() const {
  // The built-in level keeps its script under either game.
  const GameFile none;
  const GameFile& script = map_.game() == GameKind::et ? map_.data().script->file() : none;
  std::string text;
  JsonWriter(text).begin_object().member("file", script.name).member("source", script.bytes).end_object();
  return text;
}

std::string Atlas::findings_document(std::span<const Diagnostic> in_play) const {
  const std::vector<check::Node>& nodes = wiring().nodes;
  std::string text;
  JsonWriter json(text);
  // A `Finding` and a `Diagnostic` name their place alike.
  const auto write = [&](std::string_view severity, const auto& finding) {
    json.begin_object().member("severity", severity).member("rule", finding.rule).member("message", finding.message);
    json.member("file", finding.file);
    if (finding.line != 0) json.member("line", finding.line);
    if (finding.entity) json.member("map_entity", *finding.entity);
    if (finding.entity > 0 && *finding.entity < std::ssize(nodes))
      json.member("origin", nodes[*finding.entity].position);
    json.end_object();
  };
  json.begin_object().key("findings").begin_array();
  for (const check::Finding& finding : report().findings) write(to_string(finding.severity), finding);
  json.end_array().key("in_play").begin_array();
  for (const Diagnostic& diagnostic : in_play) write("warning", diagnostic);
  json.end_array().end_object();
  return text;
}

}  // namespace gentity::inspector
