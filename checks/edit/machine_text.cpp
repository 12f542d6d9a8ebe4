#include "checks/edit/machine_text.hpp"

#include <algorithm>

#include "outputs/function.hpp"

namespace checks {
namespace {

using semantics::npos;
using semantics::Offset;

bool is_in_path(char c) { return semantics::byte_of(c) > ' ' && !semantics::contains("\"'`:,;()<>[]=", {&c, 1}); }

class MachineTextFinder {
 public:
  MachineTextFinder(std::string_view line, std::string_view test_path, std::string_view source)
      : line_(line), test_path_(test_path), source_(source) {}

  std::vector<MachineText> find() && {
    for (const std::string_view key : {"directory: \"", "checksum: \"", "producer: \"", "producer = \""})
      add_after(key, "\"", outputs::names::anything);
    add_after("hash: (", ")", outputs::names::anything);
    add_after(" md5 0x", " ", outputs::names::hex);
    add_offloading_ids();
    for (const std::string_view product : {"clang version ", "flang version ", "LLVM version "}) add_version(product);
    if (semantics::contains(line_, "/")) add_folders();
    std::ranges::sort(found_, {}, &MachineText::span);
    return std::move(found_);
  }

 private:
  void add(std::size_t begin, std::size_t end, std::string_view regex, bool varies_in_size = false) {
    const semantics::Span span{Offset{begin}, Offset{end}};
    if (begin < end && std::ranges::none_of(found_, [&](const MachineText& each) { return each.span.overlaps(span); }))
      found_.push_back({span, regex, varies_in_size});
  }

  [[nodiscard]] std::size_t end_at(std::string_view stops, std::size_t from) const {
    return std::min(line_.find_first_of(stops, from), line_.size());
  }

  void add_after(std::string_view key, std::string_view stops, std::string_view regex) {
    for (std::size_t at = line_.find(key); at != npos; at = line_.find(key, at + 1)) {
      const std::size_t end = end_at(stops, at + key.size());
      if (!semantics::contains(source_, line_.substr(at, end + 1 - at))) add(at + key.size(), end, regex);
    }
  }

  /// OpenMP names a kernel after the device and the inode of its source file.
  void add_offloading_ids() {
    constexpr std::string_view key = "__omp_offloading_";
    for (std::size_t at = line_.find(key); at != npos; at = line_.find(key, at + 1)) {
      const std::size_t begin = at + key.size();
      const std::size_t end = end_at("_", end_at("_", begin) + 1);
      const std::string_view ids = line_.substr(begin, end - begin);
      if (ids.find_first_not_of("0123456789abcdef_") == npos &&
          !semantics::contains(source_, line_.substr(at, end - at)))
        add(begin, end, outputs::names::hex, true);
    }
  }

  /// The vendor comes before the product, and the revision after it, so this takes the whole string or line.
  void add_version(std::string_view product) {
    const std::size_t at = line_.find(product);
    if (at == npos) return;
    const std::size_t quote = line_.rfind('"', at);
    const std::size_t key = line_.rfind(": ", at);
    const std::size_t indent = line_.size() - semantics::trim_left(line_).size();
    const std::size_t begin = quote != npos ? quote + 1 : key != npos ? key + 2 : indent;
    const std::size_t end = end_at("\"", at);
    if (semantics::contains(source_, line_.substr(begin, end - begin))) return;
    if (begin != indent) return add(begin, end, outputs::names::anything, quote != npos);
    // A pattern that is only `.*` would match at the end of the line above, so the word "version" stays.
    add(begin, at + product.find(' '), outputs::names::anything);
    add(at + product.size(), end, outputs::names::anything);
  }

  void add_folders() {
    const std::string test_name = "/" + std::string{semantics::base_name(test_path_)};
    for (std::size_t at = line_.find(test_name); at != npos && test_name.size() > 1; at = line_.find(test_name, at + 1))
      add(start_of_path(at), at + 1, outputs::names::anything, true);
    const std::string_view top_folder =
        test_path_.starts_with('/') ? test_path_.substr(0, test_path_.find('/', 1) + 1) : "";
    for (std::size_t at = line_.find('/'); at != npos; at = line_.find('/', at + 1)) {
      const std::string_view rest = line_.substr(at);
      const bool is_of_machine = (!top_folder.empty() && rest.starts_with(top_folder)) ||
                                 semantics::starts_with_any(rest, {"/tmp/", "/home/", "/Users/", "/usr/lib/",
                                                                   "/usr/include/", "/opt/", "/var/"});
      if (!is_of_machine || (at > 0 && is_in_path(line_[at - 1]))) continue;
      const bool is_quoted = at > 0 && line_[at - 1] == '"';
      std::string_view path = is_quoted ? rest.substr(0, rest.find('"'))
                                        : std::string_view{rest.begin(), std::ranges::find_if_not(rest, is_in_path)};
      if (path.ends_with("\\00")) path.remove_suffix(3);
      // The last name is a file's if it has an extension.
      const std::string_view file =
          semantics::contains(semantics::base_name(path), ".") ? semantics::base_name(path) : "";
      if (!semantics::contains(source_, path)) add(at, at + path.size() - file.size(), outputs::names::anything, true);
    }
  }

  /// Where the path starts that goes on at `at`. A folder's name may have blanks and escapes, so a path in quotes
  /// starts at the quote, and an absolute one at its first slash.
  [[nodiscard]] std::size_t start_of_path(std::size_t at) const {
    const std::size_t limit = line_.find_last_of("\":;", at) + 1;
    std::size_t begin = at;
    while (begin > limit && is_in_path(line_[begin - 1])) --begin;
    for (std::size_t slash = line_.find('/', limit); slash < begin; slash = line_.find('/', slash + 1)) {
      if ((slash == 0 || !is_in_path(line_[slash - 1])) && is_in_path(line_[slash + 1]) && line_[slash + 1] != '/')
        return slash;
    }
    const bool is_quoted =
        limit > 0 && line_[limit - 1] == '"' && std::ranges::count(line_.substr(0, limit), '"') % 2 == 1;
    return is_quoted && line_[begin] != '/' ? limit : begin;
  }

  std::string_view line_;
  std::string_view test_path_;
  std::string_view source_;
  std::vector<MachineText> found_;
};

}  // namespace

std::vector<MachineText> find_machine_text(std::string_view line, std::string_view test_path, std::string_view source) {
  return MachineTextFinder{line, test_path, source}.find();
}

}  // namespace checks
