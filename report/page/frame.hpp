// What every HTML page is made of.
#pragma once

#include <string>
#include <string_view>

#include "report/json_parts.hpp"

namespace report {

/// Escapes text for HTML content or a double-quoted attribute. The text must have been made printable already.
[[nodiscard]] std::string escaped(std::string_view text);

/// The same for text that a coloured Style has made, whose colours become classes of theme.css.
[[nodiscard]] std::string coloured_html(std::string_view text);

/// The head of a page, with its style and dom.js. `title` must be printable.
[[nodiscard]] std::string start_page(std::string_view title);

[[nodiscard]] std::string script_element(std::string_view code);
/// JSON as the content of a script element, in which `</script>` and `<!--` would be markup.
[[nodiscard]] std::string script_data(const json::Json& data);

}  // namespace report
