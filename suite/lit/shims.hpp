// The programs that lit and its tests find in place of FileCheck.
#pragma once

#include <filesystem>
#include <string_view>

#include "suite/recording.hpp"

namespace suite::lit {

/// Starts the line on which bash, as lit's external shell, gives the exit status of each part of its last pipeline.
constexpr std::string_view statuses_mark = "# exit statuses of the last pipeline: ";

/// Makes `folder`, which must need no quoting, with a `FileCheck` and a `filecheck` that record into `recordings`.
void write_shims(const std::filesystem::path& folder, const std::filesystem::path& drop_in,
                 const std::filesystem::path& recordings, Record mode);

}  // namespace suite::lit
