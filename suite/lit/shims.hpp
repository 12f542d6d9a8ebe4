// Wrapper scripts that go first on lit's PATH: a FileCheck that records each call, and a bash that logs exit statuses.
#pragma once

#include <filesystem>
#include <string_view>

#include "suite/recording.hpp"

namespace suite::lit {

/// Starts the log line on which the bash wrapper prints the exit status of each command in the last pipeline.
constexpr std::string_view statuses_mark = "# exit statuses of the last pipeline: ";

/// Makes `folder`, which must need no quoting, with a `FileCheck` and a `filecheck` that record into `recordings`.
void write_shims(const std::filesystem::path& folder, const std::filesystem::path& drop_in,
                 const std::filesystem::path& recordings, Record mode);

}  // namespace suite::lit
