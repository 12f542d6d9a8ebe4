// One file that can be passed around: the index as plain HTML, and each failing call's data for the viewer.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/erase.hpp>
#include <ranges>

#include "report/findings/findings.hpp"
#include "report/page.hpp"
#include "report/page/frame.hpp"
#include "report/review/review.hpp"
#include "report/run/run.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

constexpr std::size_t most_viewer_bytes = 20U << 20U;

std::string shown(std::string_view bytes) { return escaped(semantics::printable(bytes)); }

std::string badge(const ReportedFailure& failure) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", failure.is_pitfall() ? "warn" : "bad", label_of(failure));
}

class RunPage {
 public:
  explicit RunPage(const RunReport& report) : report_(report), views_(report.failures.size()) {
    // Not all may fit, so the tests come in the order in which they are worth a look.
    for (const suite::Suspect& suspect : report.causes.suspects) add_views(suspect.test);
    for (const suite::Cause& cause : report.causes.all) {
      if (cause.kind == suite::Cause::Kind::Shared) add_views(cause.tests.front());
    }
    for (std::size_t index = 0; index < views_.size(); ++index) add_views(index);
  }

  [[nodiscard]] std::string html() const {
    const std::string counts = count_line(report_.results);
    std::string html = fmt::format("{}<div id=\"index\">\n<h1 class=\"{}\">{}</h1>\n", start_page(counts),
                                   report_.results.status == 0 ? "good" : "bad", escaped(counts));
    if (is_full_)
      html += fmt::format(
          "<p>{} failing calls can be seen beside their input. There is room for the others only as text.</p>\n",
          view_count_);
    using Kind = suite::Cause::Kind;
    html += suspects() + causes(Kind::Crash) + causes(Kind::Shared) + causes(Kind::Error) + causes(Kind::Own) + table();
    for (const std::string& note : report_.notes) html += "<p class=\"prose\">" + shown(note) + "</p>\n";
    for (std::size_t index = 0; index < views_.size(); ++index) html += section(index);
    if (report_.audit) html += "<h2>Findings</h2>\n" + html_of_findings(*report_.audit);
    return fmt::format("{}</div>\n{}{}{}{}", html, page::viewer_markup, data_, script_element(page::viewer_script),
                       script_element(page::run_script));
  }

 private:
  void add_views(std::size_t index) {
    if (!views_[index].empty()) return;
    for (const ExplainedCall& call : report_.failures[index].calls) {
      const bool fits = data_.size() + call.viewer_data.size() <= most_viewer_bytes;
      is_full_ = is_full_ || !fits;
      if (call.viewer_data.empty() || !fits) continue;
      views_[index].push_back(++view_count_);
      data_ += fmt::format(R"(<script type="application/json" class="view" data-name="{}">{}</script>)"
                           "\n",
                           shown(report_.failures[index].name), call.viewer_data);
    }
  }

  /// To the test's failing check, or if it has none to show, to its section.
  [[nodiscard]] std::string link_to(std::size_t index) const {
    return fmt::format(R"(<a href="#{}-{}">{}</a>)", views_[index].empty() ? "failure" : "view",
                       views_[index].empty() ? index + 1 : views_[index].front(), shown(report_.failures[index].name));
  }

  [[nodiscard]] std::string preformatted(std::string text) const {
    if (report_.working_folder != "/") boost::erase_all(text, semantics::printable(report_.working_folder) + "/");
    return "<pre>" + coloured_html(text) + "</pre>\n";
  }

  [[nodiscard]] std::string links_to(const std::vector<std::size_t>& tests) const {
    constexpr std::size_t most_named = 5;
    std::vector<std::string> links;
    std::ranges::transform(tests, std::back_inserter(links), [&](std::size_t index) { return link_to(index); });
    std::string html = fmt::format("<p>{}</p>\n", fmt::join(links | std::views::take(most_named), ", "));
    if (links.size() <= most_named) return html;
    return fmt::format("{}<details><summary>and {} more</summary>{}</details>\n", html, links.size() - most_named,
                       fmt::join(links | std::views::drop(most_named), ", "));
  }

  [[nodiscard]] std::string causes(suite::Cause::Kind kind) const {
    constexpr std::size_t most_examples = 3;
    std::string html;
    for (const suite::Cause& cause : report_.causes.all) {
      if (cause.kind != kind) continue;
      std::string example =
          cause.parts.empty() ? printable_lines(report_.failures[cause.tests.front()].failure.output) : "";
      for (const suite::Cause::Part& part : cause.parts | std::views::take(most_examples))
        example += render_example(*part.example, {.coloured = true}, 0);
      html += fmt::format(
          "<section class=\"cause\" id=\"cause-{0}\"><h3 class=\"prose\">{0}. {1}: {2}</h3>\n{3}{4}{5}</section>\n",
          cause.number, wording::counted(cause.tests.size(), "test"), escaped(describe(cause)),
          example.empty() ? "" : preformatted(example),
          kind == suite::Cause::Kind::Shared ? "<p>" + describe_worth(cause) + "</p>\n" : "", links_to(cause.tests));
    }
    return html.empty() ? "" : fmt::format("<h2>{}</h2>\n{}", heading_of(kind), html);
  }

  [[nodiscard]] std::string suspects() const {
    std::string html = report_.causes.suspects.empty()
                           ? ""
                           : "<h2>Suspects</h2>\n<p>No cause that many tests share accounts for these changes, so they "
                             "are the likeliest to be bugs.</p>\n";
    for (const suite::Suspect& suspect : report_.causes.suspects) {
      const bool is_exception = suspect.suspicion.kind == checks::causes::Suspicion::Kind::Exception;
      html +=
          fmt::format("<section class=\"cause\"><h3 class=\"prose\">{}. {}</h3>\n{}<p>{}{}</p></section>\n",
                      suspect.cause, escaped(describe(suspect)),
                      preformatted(render_example(*suspect.change, {.coloured = true}, 0)), link_to(suspect.test),
                      is_exception ? fmt::format(R"(; see <a href="#cause-{0}">cause {0}</a>)", suspect.excepted) : "");
    }
    return html;
  }

  [[nodiscard]] std::string table() const {
    if (views_.empty()) return {};
    std::string html = "<h2>Failures</h2>\n<table id=\"failures\">\n";
    for (std::size_t index = 0; index < views_.size(); ++index) {
      const ReportedFailure& each = report_.failures[index];
      html += fmt::format("<tr><td>{}<td>{}<td class=\"prose\">{}\n", badge(each), link_to(index),
                          each.failure.reason == suite::Reason::FileCheck ? "" : shown(each.message));
    }
    return html + "</table>\n";
  }

  [[nodiscard]] std::string section(std::size_t index) const {
    const ReportedFailure& failure = report_.failures[index];
    std::string html = fmt::format("<section class=\"failure\" id=\"failure-{}\"><h2>{} {}</h2>\n", index + 1,
                                   badge(failure), shown(failure.name));
    for (const std::size_t view : views_[index])
      html += fmt::format("<p><a href=\"#view-{}\">See the checks beside the input</a></p>\n", view);
    if (views_[index].empty() && !failure.calls.empty() && !failure.calls.front().viewer_data.empty())
      html += "<p>To see the checks beside the input, add --format=html to the explain command.</p>\n";
    return html + preformatted(failure_details(failure, {.coloured = true})) + "</section>\n";
  }

  const RunReport& report_;
  std::vector<std::vector<std::size_t>> views_;  ///< For each failure, the numbers of its calls in `data_`, from 1.
  std::size_t view_count_ = 0;
  std::string data_;
  bool is_full_ = false;
};

}  // namespace

std::string render_html(const RunReport& report) { return RunPage{report}.html(); }

}  // namespace report
