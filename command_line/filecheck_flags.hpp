// FileCheck's flags, in one table that the drop-in and every command on a pair of files share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "command_line/flags.hpp"
#include "greedy/diagnostics/input_dump.hpp"
#include "semantics/options.hpp"

namespace command_line {

/// If --dump-input is given twice, the value that is later in this list wins.
enum class DumpInput : std::uint8_t { Never, Fail, Always, Help };

struct FileCheckFlags {
  semantics::Options options;
  std::string input_path = "-";
  bool allow_empty = false;
  bool verbose = false;
  bool very_verbose = false;
  std::optional<DumpInput> dump_input;
  std::optional<greedy::DumpFilter> dump_filter;
  std::optional<std::uint32_t> dump_context;
  std::uint32_t dump_label_width = 0;
  std::optional<bool> colour;
  bool explain = false;
  bool help = false;
  bool version = false;

  /// The flags that choose the files and bear on the verdict.
  [[nodiscard]] std::vector<Flag> matching_table();
  /// The flags of `matching_table`, and the ones that control FileCheck's own messages, in `options.release`.
  [[nodiscard]] std::vector<Flag> whole_table();

  /// FileCheck's error messages for malformed -D options and prefixes; empty if all are valid.
  [[nodiscard]] std::vector<std::string> complaints() const;
};

/// The release that `--filecheck-version` asks for among `words`. It decides how the other flags are read, wherever it
/// stands, so it is looked up first.
[[nodiscard]] semantics::Release release_in(std::span<const std::string> words, semantics::Release otherwise);

}  // namespace command_line
