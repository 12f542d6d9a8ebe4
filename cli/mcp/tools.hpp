// The tools that `whycheck mcp` offers. Each starts this program again, and passes on its JSON.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "report/json_parts.hpp"

namespace cli::mcp {

using report::json::Json;

struct Limits {
  std::chrono::duration<double> timeout{600};
  std::size_t result_bytes = 50'000;
};

[[nodiscard]] Json list_tools();

/// The result of `tools/call`, or nothing if there is no such tool.
[[nodiscard]] std::optional<Json> call_tool(const std::string& program, const std::string& name, const Json& arguments,
                                            const Limits& limits, const std::function<bool()>& is_cancelled);

}  // namespace cli::mcp
