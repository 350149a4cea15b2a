#include "tools/playtest/report/html.hpp"

#include "engine/core/text.hpp"

namespace gentity::playtest {

std::string as_markup(std::string_view text) {
  std::string markup;
  for (const char c : printable(as_utf8(text))) {
    switch (c) {
      case '&': markup += "&amp;"; break;
      case '<': markup += "&lt;"; break;
      case '>': markup += "&gt;"; break;
      case '"': markup += "&quot;"; break;
      default: markup += c;
    }
  }
  return markup;
}

Html table(std::initializer_list<std::string_view> headings, const Html& rows) {
  Html head;
  for (const std::string_view heading : headings) {
    head +=
        heading.starts_with('#') ? html(R"(<th class="n">{}</th>)", heading.substr(1)) : html("<th>{}</th>", heading);
  }
  return html("<div class=\"table\"><table><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table></div>\n", head, rows);
}

}  // namespace gentity::playtest
