#include "tools/check/release/asset_finder.hpp"

#include <fmt/core.h>

#include "engine/content/limits.hpp"
#include "engine/content/report.hpp"
#include "tools/check/rules.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

constexpr std::size_t most_findings_per_rule = 200;
constexpr std::size_t longest_game_path = 63;

std::string extension_of(std::string_view name) { return lowercase(name.substr(game_path_stem(name).size())); }

bool is_sound_file(std::string_view name) { return is_one_of(extension_of(name), {".wav", ".ogg", ".opus"}); }

/// `in_quotes` would cut a path short of its file name.
std::string quoted_path(std::string_view path) { return fmt::format("'{}'", excerpt_of(path)); }

}  // namespace

AssetFinder::AssetFinder(const MapIndex& index, const PlayerFiles& files, FindingCollector& findings)
    : index_(index), files_(files), findings_(findings) {
  for (const std::string& path : files.list("scripts/", ".shader"))
    read_definitions(path, read_shader_script, shaders_);
  if (index.is_et()) read_sound_scripts();
}

void AssetFinder::read(const std::string& path, const std::function<void(const GameFile&)>& use) {
  needed_.insert(game_path(path));
  try {
    const GameFile file = files_.read(path, limits::shader_bytes);
    bytes_read_ += file.bytes.size();
    use(file);
  } catch (const InputError& fault) {
    if (!files_.stored_name(path).empty())
      report({.file = files_.name()}, make_finding(warning, "damaged-file", fault.what()));
  }
  if (bytes_read_ > limits::asset_bytes || names_read_ > limits::asset_names) {
    refuse(files_.name(),
           fmt::format("its shaders, models and sound scripts are past the limit of {} bytes or {} names",
                       limits::asset_bytes, limits::asset_names));
  }
}

void AssetFinder::read_definitions(const std::string& path, ScriptReader reader, Definitions& definitions) {
  const bool is_in_archive = !files_.stored_name(path).empty();
  read(path, [&](const GameFile& file) {
    AssetScript script = reader(file.bytes, file.name);
    if (script.fault && is_in_archive) {
      report({.asset = {.line = script.fault->line}, .file = file.name},
             make_finding(warning, "damaged-file", script.fault->message));
    }
    for (AssetDefinition& definition : script.definitions) {
      names_read_ += 1 + definition.uses.size();
      definitions.try_emplace(game_path_stem(definition.name),
                              Definition{std::move(definition.uses), file.name, is_in_archive});
    }
  });
}

/// The game loads the sound script of the map's name, and those that its own list names.
void AssetFinder::read_sound_scripts() {
  const std::string folder = "sound/scripts/";
  std::vector<std::string> paths{folder + index_.map.name() + ".sounds"};
  if (const std::string list = folder + "filelist.txt"; files_.contains(list)) {
    for (const AssetName& file : values_in(list, "", AssetKind::file)) paths.push_back(folder + file.name);
  } else {
    std::ranges::copy_if(files_.list(folder, ".sounds"), std::back_inserter(paths),
                         [&](const std::string& path) { return files_.stored_name(path).empty(); });
  }
  for (const std::string& path : paths) {
    if (files_.contains(path) && !is_needed(game_path(path))) read_definitions(path, read_sound_script, sound_scripts_);
  }
}

std::vector<AssetName> AssetFinder::values_in(const std::string& path, std::string_view key, AssetKind kind) {
  std::vector<AssetName> values;
  if (!files_.contains(path)) return values;
  read(path, [&](const GameFile& file) {
    values = values_of_key(file.bytes, file.name, key, kind);
    names_read_ += values.size();
  });
  return values;
}

void AssetFinder::follow(AssetReference reference) {
  queue_.push_back(std::move(reference));
  for (; !queue_.empty(); queue_.pop_front()) {
    AssetReference& next = queue_.front();
    std::string& name = next.asset.name;
    if (name.starts_with('/') || name.starts_with('\\')) name.erase(0, 1);
    if (!name.empty() && seen_.emplace(next.asset.kind, name, next.has_skin).second) resolve(next);
  }
}

/// The name as written, and then with each extension that the game tries in its place.
std::vector<std::string> AssetFinder::paths_for(const AssetName& asset) const {
  const bool is_2_60 = index_.is_et() && index_.map.edition() == Edition::v2_60;
  std::vector<const char*> extensions;
  if (asset.kind == AssetKind::shader || asset.kind == AssetKind::image) {
    extensions = {".tga", ".jpg"};
    if (!is_2_60) extensions.insert(extensions.end(), {".jpeg", ".png"});
  } else if (asset.kind == AssetKind::model) {
    extensions = {".md3", index_.is_et() ? ".mdc" : ".iqm"};
  } else if (asset.kind == AssetKind::sound) {
    extensions = {".wav"};
    if (!is_2_60) extensions.push_back(".ogg");
  }
  std::vector<std::string> paths{asset.name};
  const std::string stem = asset.name.substr(0, game_path_stem(asset.name).size());
  for (const char* extension : extensions) paths.push_back(stem + extension);
  return paths;
}

void AssetFinder::resolve(const AssetReference& reference) {
  if (follow_definition(reference)) return;
  for (const std::string& path : paths_for(reference.asset)) {
    if (files_.contains(path)) return follow_file(reference, path);
  }
  // One image may be asked for as a shader and as an image, and with either extension.
  const bool is_image = reference.asset.kind == AssetKind::shader || reference.asset.kind == AssetKind::image;
  const std::string& name = reference.asset.name;
  if (absent_names_.insert(is_image ? game_path_stem(name) : game_path(name)).second) absent_.push_back(reference);
}

bool AssetFinder::follow_definition(const AssetReference& reference) {
  const AssetName& asset = reference.asset;
  const bool is_shader = asset.kind == AssetKind::shader;
  if (!is_shader && (asset.kind != AssetKind::sound || is_sound_file(asset.name))) return false;
  Definitions& definitions = is_shader ? shaders_ : sound_scripts_;
  const auto found = definitions.find(game_path_stem(asset.name));
  if (found == definitions.end()) return false;
  Definition& definition = found->second;
  if (std::exchange(definition.is_followed, true)) return true;
  if (!definition.is_in_archive) ++found_in_stock_;
  const std::string user = fmt::format("the {} {}", is_shader ? "shader" : "sound script", quoted_path(asset.name));
  for (const AssetName& use : definition.uses) queue_.push_back({.asset = use, .file = definition.file, .user = user});
  return true;
}

void AssetFinder::follow_file(const AssetReference& reference, const std::string& path) {
  needed_.insert(game_path(path));
  const std::string stored = files_.stored_name(path);
  if (stored.empty()) {
    ++found_in_stock_;
  } else if (replaced(stored, "\\", "/") != replaced(path, "\\", "/")) {
    report(reference, make_finding(warning, "file-case",
                                   fmt::format("the game asks for {}, and the archive has {}", quoted_path(path),
                                               quoted_path(stored))));
  }
  if (path.size() > longest_game_path) {
    report(reference, make_finding(warning, "missing-file",
                                   fmt::format("the game cannot load {}, whose name has more than {} characters",
                                               quoted_path(path), longest_game_path)));
  }

  const bool is_skin = reference.asset.kind == AssetKind::skin;
  const bool is_model = reference.asset.kind == AssetKind::model && is_one_of(extension_of(path), {".md3", ".mdc"});
  if (is_model) needed_.insert(game_path_stem(path) + ".tag");
  if (!is_skin && !is_model) return;
  read(path, [&](const GameFile& file) {
    for (AssetName& shader : (is_skin ? shaders_of_skin : shaders_of_model)(file.bytes, file.name)) {
      ++names_read_;
      if (!reference.has_skin) queue_.push_back({.asset = std::move(shader), .file = file.name});
    }
  });
}

/// The stock game has nothing that is named after a new map.
bool AssetFinder::may_be_stock(const AssetReference& reference) const {
  const std::string stem = game_path_stem(reference.asset.name);
  const std::string& map = index_.map.name();
  return reference.role.empty() && !stem.starts_with("levelshots/" + map + "_") &&
         !stem.starts_with("maps/" + map + "/");
}

std::string_view AssetFinder::noun_for(const AssetName& asset) const {
  switch (asset.kind) {
    case AssetKind::shader: return "shader or texture";
    case AssetKind::image: return "image";
    case AssetKind::model: return "model";
    case AssetKind::skin: return "skin";
    case AssetKind::sound:
      return index_.is_et() && asset.name.find_first_of("./\\") == std::string::npos ? "sound script" : "sound";
    case AssetKind::file: break;
  }
  return "file";
}

std::string AssetFinder::why_absent(const AssetReference& reference) const {
  const AssetName& asset = reference.asset;
  std::string text =
      fmt::format("the {} {}{} is {}", reference.role.empty() ? noun_for(asset) : reference.role,
                  quoted_path(asset.name), reference.user.empty() ? "" : " of " + reference.user,
                  may_be_stock(reference) ? "in neither the archive nor the stock game" : "not in the archive");
  for (const std::string& path : paths_for(asset)) {
    if (const std::string source = files_.private_source_of(path); !source.empty())
      return fmt::format("{}; it is in {}, which players may not have", text, source);
  }
  if (std::ranges::any_of(asset.name, [](unsigned char c) { return c > 127; }))
    return text + "; letters beyond ASCII are stored differently from one program to another";
  return text;
}

void AssetFinder::finish() {
  // Without its archives, a folder counts as the stock game if it has most of what the map needs from one.
  const std::size_t unjudged =
      std::ranges::count_if(absent_, [&](const AssetReference& absent) { return may_be_stock(absent); });
  const bool knows_stock = files_.has_stock_archives() || found_in_stock_ >= unjudged;
  for (const AssetReference& absent : absent_) {
    if (!knows_stock && may_be_stock(absent)) continue;
    report(absent,
           make_finding(warning, absent.role.empty() ? "missing-file" : "missing-map-file", why_absent(absent)));
  }
  if (!knows_stock) count_unjudged();
  for (const auto& [rule, count] : reported_) {
    if (count <= most_findings_per_rule) continue;
    findings_.add(warning,
                  {rule, fmt::format("and {} more of this kind", count - most_findings_per_rule), files_.name()});
  }
}

void AssetFinder::count_unjudged() {
  std::map<std::string_view, std::size_t> counts;
  for (const AssetReference& absent : absent_) {
    if (may_be_stock(absent)) ++counts[noun_for(absent.asset)];
  }
  std::vector<std::string> parts;
  std::size_t total = 0;
  for (const auto& [noun, count] : counts) {
    parts.push_back(fmt::format("{}: {}", noun, count));
    total += count;
  }
  findings_.add(note, {std::string(stock_not_given_rule),
                       fmt::format("{} not in the archive, and may be the stock game's ({}); give the game's folder "
                                   "with --data to check",
                                   total == 1 ? "1 name is" : fmt::format("{} names are", total), joined(parts, ", ")),
                       files_.name()});
}

void AssetFinder::report(const AssetReference& reference, Diagnostic finding) {
  if (++reported_[finding.rule] > most_findings_per_rule) return;
  if (reference.entity != nullptr) return findings_.at(*reference.entity, reference.key, std::move(finding));
  finding.file = reference.file;
  finding.line = reference.asset.line;
  const Severity severity = finding.severity;
  findings_.add(severity, std::move(finding));
}

}  // namespace gentity::check
