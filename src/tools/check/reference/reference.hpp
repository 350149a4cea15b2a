// Writes the class reference, the editors' entity definitions and the script reference.
#pragma once

#include "tools/check/reference/class_catalog.hpp"

namespace gentity::check {

/// A key's help, followed by the words that it accepts.
std::string help_of(const KeyDescription& key);

/// Control characters are escaped.
std::string classes_as_text(std::span<const ClassCatalog> catalogs);
std::string classes_as_markdown(std::span<const ClassCatalog> catalogs);
std::string classes_as_json(std::span<const ClassCatalog> catalogs);

/// GtkRadiant's `.def`, a series of comments.
std::string classes_as_def(const ClassCatalog& catalog);
/// NetRadiant's `.ent`, which is XML.
std::string classes_as_ent(const ClassCatalog& catalog);

/// The text of docs/script-reference.md.
std::string script_reference();

}  // namespace gentity::check
