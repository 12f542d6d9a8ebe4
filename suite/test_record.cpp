#include "suite/test_record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "semantics/option_flags.hpp"

namespace suite {
namespace {

namespace fs = std::filesystem;
using checks::UserError;

/// It is CBOR, because flags and paths need not be in UTF-8.
constexpr const char* record_name = "record";
constexpr int record_version = 1;

std::size_t digest_of(const fs::path& file) {
  std::error_code missing;
  return is_regular_file(file, missing) ? std::hash<std::string>{}(os::read_file(file)) : 0;
}

UserError expects_filecheck_to_fail() {
  return UserError{"it has a FileCheck that is meant to fail, as under `not`", "not-filecheck",
                   "Use `whycheck accept` on the RUN line that fails."};
}

std::optional<UserError> obstacle_in(const Failure& failure, Record mode) {
  if (failure.reason == Reason::UnexpectedPass) {
    // If every FileCheck was made to succeed, that is no failure.
    if (mode == Record::Only) return std::nullopt;
    return UserError{"it passes, though it is marked XFAIL", "unexpected-pass"};
  }
  if (failure.check_met_by_stderr)
    return UserError{"the text that a check wants went to standard error", "unpiped-stderr",
                     "Add `2>&1` before the `|`."};
  if (failure.reason == Reason::FileCheck && !failure.calls.empty()) return std::nullopt;
  if (failure.culprit && checks::is_negated(failure.culprit->words) &&
      checks::names_filecheck(*checks::program_of(failure.culprit->words)))
    return expects_filecheck_to_fail();
  if (!failure.errors.empty()) return UserError{failure.errors.front(), "tool-failed"};
  return UserError{"it gave no output to check", "tool-failed", "`whycheck run --failed` says why."};
}

std::optional<UserError> obstacle_in(const Call& call, const Failure* failure, Record mode) {
  if (call.is_disputed)
    return UserError{"the suite's own FileCheck reads its checks in another way than whycheck does", "other-filecheck"};
  if (call.status == 0 || call.input.empty()) return std::nullopt;
  // A loop may make several calls on the RUN line that failed.
  const auto is_to_blame = [&](const Call& each) {
    return each.input == call.input || (each.run_line == call.run_line && each.run_line != semantics::Line{} &&
                                        as_flags(each.options) == as_flags(call.options));
  };
  if (mode != Record::Only && (failure == nullptr || std::ranges::none_of(failure->calls, is_to_blame)))
    return expects_filecheck_to_fail();
  if (!call.has_source_file())
    return UserError{"its checks are in a file that the test makes, so an edit would not last", "generated-file"};
  if (fs::is_empty(call.input) && !call.allows_empty)
    return UserError{"a command prints nothing for FileCheck to read", "empty-input"};
  return std::nullopt;
}

}  // namespace

bool TestRecord::is_current() const {
  return std::ranges::all_of(digests, [](const auto& each) { return digest_of(each.first) == each.second; });
}

bool TestRecord::has_failing_call() const { return std::ranges::any_of(calls, &RecordedOutput::has_failed); }

void TestRecord::complete_with(TestRecord later) {
  std::map<semantics::Line, std::size_t> known;
  for (const RecordedOutput& call : calls) ++known[call.run_line];
  for (RecordedOutput& call : later.calls) {
    if (known[call.run_line] == 0) {
      calls.push_back(std::move(call));
    } else {
      --known[call.run_line];
    }
  }
  digests.merge(later.digests);
  is_complete = later.is_complete;
  obstacle = std::move(later.obstacle);
  errors = std::move(later.errors);
  tool_path = std::move(later.tool_path);
}

TestRecord record_of(const RanTest& test, const Failure* failure, Record mode) {
  TestRecord record{.is_complete = failure == nullptr || failure->is_at_end, .tool_path = test.tool_path};
  if (!test.file.empty()) record.digests[test.file] = digest_of(test.file);
  if (failure != nullptr) {
    record.obstacle = obstacle_in(*failure, mode);
    if (record.obstacle && record.obstacle->code == "tool-failed") record.errors = failure->errors;
  }
  if (test.is_unrecorded)
    record.obstacle =
        UserError{"its RUN lines call another FileCheck than whycheck's, so their output is not seen", "no-call"};
  const bool is_meant_to_fail = test.verdict == "XFAIL" || test.verdict == "XPASS";
  for (const Call& call : is_meant_to_fail ? std::span<const Call>{} : test.calls) {
    if (!record.obstacle) record.obstacle = obstacle_in(call, failure, mode);
    if (call.input.empty() || !call.has_source_file()) continue;
    if (!record.digests.contains(call.check_path)) record.digests[call.check_path] = digest_of(call.checks);
    record.calls.push_back({call.check_path, call.run_line, call.options, call.status != 0, call.input});
  }
  if (record.obstacle) record.calls.clear();
  record.is_complete = record.is_complete || record.obstacle || is_meant_to_fail;
  return record;
}

void save_record(TestRecord& record, const fs::path& folder) {
  using Json = nlohmann::json;
  create_directory(folder);
  Json calls = Json::array();
  for (RecordedOutput& call : record.calls) {
    const fs::path input = folder / ("output-" + std::to_string(calls.size() + 1));
    create_hard_link(call.input, input);
    call.input = input;
    std::vector<std::string> flags = as_flags(call.options);
    if (call.options.release == semantics::Release::Llvm23) flags.emplace_back("--filecheck-version=23");
    calls.push_back({{"file", call.check_file.native()},
                     {"line", call.run_line.value()},
                     {"flags", flags},
                     {"failed", call.has_failed},
                     {"input", input.filename().native()}});
  }
  Json stored{{"schema", record_version},       {"calls", calls},
              {"complete", record.is_complete}, {"errors", record.errors},
              {"tool_path", record.tool_path},  {"digests", Json::object()}};
  for (const auto& [file, digest] : record.digests) stored["digests"][file.native()] = digest;
  if (record.obstacle) stored["obstacle"] = {record.obstacle->what(), record.obstacle->code, record.obstacle->hint};
  std::string bytes;
  Json::to_cbor(stored, bytes);
  os::write_new_file(folder / record_name, bytes);
}

std::optional<TestRecord> load_record(const fs::path& folder) try {
  const nlohmann::json stored = nlohmann::json::from_cbor(os::read_file(folder / record_name));
  if (stored.at("schema") != record_version) return std::nullopt;
  TestRecord record{
      .is_complete = stored.at("complete"), .errors = stored.at("errors"), .tool_path = stored.at("tool_path")};
  for (const auto& [file, digest] : stored.at("digests").items()) record.digests[file] = digest;
  if (stored.contains("obstacle")) {
    const nlohmann::json& words = stored["obstacle"];
    record.obstacle = UserError{words.at(0), words.at(1), words.at(2)};
  }
  for (const nlohmann::json& call : stored.at("calls")) {
    record.calls.push_back({call.at("file").get<std::string>(), semantics::Line{call.at("line").get<std::size_t>()},
                            options_in(call.at("flags").get<std::vector<std::string>>()), call.at("failed"),
                            folder / call.at("input").get<std::string>()});
    if (!exists(record.calls.back().input)) return std::nullopt;
  }
  return record;
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
} catch (const std::system_error&) {
  return std::nullopt;
}

}  // namespace suite
