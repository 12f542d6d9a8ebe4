#include "cli/options/patch_target.hpp"

#include "cli/options/lit.hpp"
#include "report/patch.hpp"
#include "semantics/printable.hpp"
#include "suite/neighbours.hpp"
#include "suite/replace_file.hpp"

namespace cli {

Options PatchTarget::table(std::string_view force_help) {
  return {text_option("o", "FILE", "write the new check file there", output),
          switch_option("write", "change the check file in place", in_place),
          switch_option("force", force_help, force)};
}

void PatchTarget::validate(const PairRequest& request) const {
  if (in_place && output) throw checks::UserError("give either --write or -o, not both");
  if (in_place && !request.check_path)
    throw checks::UserError("--write needs a check file; for a built-in case or standard input, use -o FILE");
  if (output) suite::refuse_to_overwrite(*output, request.pair.input().name(), "input");
}

std::vector<checks::Reader> PatchTarget::readers_elsewhere(const PairRequest& request) {
  std::vector<checks::Reader> readers = suite::Neighbours{}.readers_of(os::real_path(request.check_path.value_or("")));
  for (checks::Reader& reader : readers) reader.origin->test = shown_path(reader.origin->test);
  return readers;
}

bool PatchTarget::replaces_checks(const PairRequest& request) const {
  std::error_code missing;
  return in_place ||
         (output && request.check_path && std::filesystem::equivalent(*output, *request.check_path, missing));
}

bool PatchTarget::holds_back(const PairRequest& request, const checks::ApprovedText& text) const {
  return !force && replaces_checks(request) && !text.untried().empty();
}

std::string PatchTarget::write(const PairRequest& request, const checks::ApprovedText& text) const {
  const std::optional<std::string> target = in_place ? request.check_path : output;
  if (!target) return {};
  if (replaces_checks(request)) {
    suite::write_checks(*target, text, force ? suite::Untried::Allow : suite::Untried::Refuse);
  } else {
    suite::replace_file(*target, text.after());
  }
  return " Wrote " + semantics::printable(*target) + ".";
}

void show_patch_and_message(const PairRequest& request, std::string_view patch, bool is_safe,
                            const std::string& message) {
  if (is_safe) {
    emit_patch(patch, request.style);
  } else {
    print(Stream::Error, report::show_patch(patch, is_terminal(Stream::Error) ? request.style : report::Style{}));
  }
  print(Stream::Error, request.style.wrap("whycheck: " + semantics::printable(message), 0));
}

}  // namespace cli
