#include "suite/lit/ending.hpp"

#include <algorithm>
#include <ranges>

namespace suite::lit {
namespace {

int signed_status(int code) {
  constexpr int signal_base = 128;
  constexpr int last_signal = 64;
  return code > signal_base && code <= signal_base + last_signal ? signal_base - code : code;
}

const checks::Pipeline* pipeline_of(const ShellExit& exit, const std::vector<checks::Pipeline>& pipelines) {
  const std::vector<checks::Pipeline> parsed = checks::parse_shell(exit.command);
  const checks::Command last = parsed.empty() ? checks::Command{} : parsed.back().back();
  const checks::Pipeline* only_groups = nullptr;
  for (const checks::Pipeline& pipeline : pipelines | std::views::reverse) {
    if (pipeline.size() != exit.statuses.size()) continue;
    const auto simple = std::find_if_not(pipeline.rbegin(), pipeline.rend(), checks::is_group);
    if (simple == pipeline.rend()) {
      if (only_groups == nullptr) only_groups = &pipeline;
    } else if (!last.empty() &&
               std::ranges::equal(checks::program_of(*simple), simple->end(), checks::program_of(last), last.end())) {
      return &pipeline;
    }
  }
  return only_groups;
}

/// Takes the last of `exits`, and those of the groups that failed in its pipeline.
std::vector<Stage> take_stages(std::vector<ShellExit>& exits, const std::vector<checks::Pipeline>& pipelines) {
  const ShellExit exit = std::move(exits.back());
  exits.pop_back();
  const checks::Pipeline* pipeline = pipeline_of(exit, pipelines);
  std::vector<Stage> stages;
  for (std::size_t index = 0; pipeline != nullptr && index < pipeline->size(); ++index) {
    const int status = exit.statuses[index];
    if (!checks::is_group((*pipeline)[index])) {
      stages.push_back({(*pipeline)[index], signed_status(status)});
      continue;
    }
    if (status == 0) continue;
    const auto own = std::ranges::find(exits.rbegin(), exits.rend(), status, &ShellExit::status);
    if (own == exits.rend()) return {};
    std::rotate(own.base() - 1, own.base(), exits.end());
    const std::vector<Stage> inner = take_stages(exits, pipelines);
    if (inner.empty()) return {};
    stages.insert(stages.end(), inner.begin(), inner.end());
  }
  return stages;
}

}  // namespace

std::vector<Stage> bash_stages(std::string_view command, std::vector<ShellExit> exits, int status,
                               const std::string& output) {
  std::vector<Stage> stages = exits.empty() ? std::vector<Stage>{} : take_stages(exits, checks::parse_shell(command));
  if (stages.empty()) stages.push_back({{"bash", "-c", std::string{command}}, signed_status(status)});
  for (Stage& stage : stages) stage.output = output;
  return stages;
}

}  // namespace suite::lit
