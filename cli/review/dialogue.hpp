// `whycheck review` on a terminal: shows each cause, and takes single keys.
#pragma once

#include "cli/review/decisions.hpp"
#include "os/signals.hpp"
#include "report/style.hpp"

namespace cli {

/// `names` are those of the review's tests. Returns false if the user has interrupted it.
[[nodiscard]] bool ask_about_causes(const suite::Review& review, const std::vector<std::string>& names,
                                    Decisions& decisions, const report::Style& style, const os::HeldSignals& signals);

}  // namespace cli
