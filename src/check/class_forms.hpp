// The class reference, written out for people, for programs and for map editors.
#pragma once

#include "check/catalogue.hpp"

namespace gentity::check {

/// Safe for a terminal.
std::string classes_as_text(std::span<const Catalogue> catalogues);
std::string classes_as_markdown(std::span<const Catalogue> catalogues);
std::string classes_as_json(std::span<const Catalogue> catalogues);

/// GtkRadiant's `.def`, a series of comments.
std::string classes_as_def(const Catalogue& catalogue);
/// NetRadiant's `.ent`, which is XML.
std::string classes_as_ent(const Catalogue& catalogue);

}  // namespace gentity::check
