#include "games/et/script/references.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"

namespace gentity::et {

std::string_view class_required_by(ReferenceKind kind) {
  switch (kind) {
    case ReferenceKind::spline: return "info_train_spline_main";
    case ReferenceKind::brush_model: return "func_brushmodel";
    case ReferenceKind::constructible: return "func_constructible";
    case ReferenceKind::vehicle: return "script_mover";
    case ReferenceKind::spawn_area: return "team_WOLF_objective";
    default: return {};
  }
}

Diagnostic name_not_found(ReferenceKind kind, std::string_view name) {
  const std::string_view required = class_required_by(kind);
  const std::string subject = !required.empty()               ? fmt::format("no {}", required)
                              : kind == ReferenceKind::script ? "no entity"
                                                              : "nothing";
  const std::string_view key = kind == ReferenceKind::script       ? "script name"
                               : kind == ReferenceKind::spawn_area ? "description"
                                                                   : "targetname";
  const bool fatal = kind >= ReferenceKind::target;
  return {.rule = fatal ? "script-bad-reference" : "script-no-match",
          .message = fmt::format("{} has the {} {}", subject, key, in_quotes(name)),
          .fatal = fatal};
}

Diagnostic cannot_be_used(std::string_view entity) {
  return script_fatal("script-bad-reference", fmt::format("{} cannot be used", entity));
}

Diagnostic lacks_activator(std::string_view entity) {
  return script_fatal("missing-activator",
                      fmt::format("there is no activator, which crashes the stock game in {}", entity));
}

Diagnostic hides_spawn_area(std::string_view entity, std::string_view message) {
  return script_warning("script-blocks-for-ever",
                        fmt::format("the first entity with the message {} is {}, so the handler stops here for good",
                                    in_quotes(message), entity));
}

Diagnostic follows_itself() { return script_warning("script-argument", "an entity cannot follow itself"); }

}  // namespace gentity::et
