// W:ET's `.tag` files: the named places on a model to which a script attaches other entities.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gentity/math.hpp"

namespace gentity {

/// A named place on a model. Its orientation is left out, because only clients use it.
struct ModelTag {
  std::string name;
  Vec3 offset;  ///< Forward, left and up from the model's origin.
};

/// Throws `InputError`.
std::vector<ModelTag> read_tags(std::string_view bytes, std::string_view file_name);

/// The game path of the `.tag` file beside a model; empty for a brush model or none.
std::string tag_file_of(std::string_view model);

/// The `.tag` files of the models that a script's text may give to an entity.
std::set<std::string> tag_files_named_in(std::string_view script);

}  // namespace gentity
