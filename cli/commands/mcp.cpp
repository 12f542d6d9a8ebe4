// The Model Context Protocol on standard input and output: JSON-RPC, one message to a line.
#include <poll.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <list>
#include <mutex>

#include "cli/commands/commands.hpp"
#include "cli/mcp/tools.hpp"
#include "cli/options/command.hpp"
#include "os/programs.hpp"
#include "os/signals.hpp"
#include "report/version.hpp"

namespace cli {
namespace {

using mcp::Json;

enum class Fault : std::int16_t {
  Parse = -32700,
  Request = -32600,
  Method = -32601,
  Parameters = -32602,
  Internal = -32603
};

constexpr std::array<std::string_view, 4> protocol_versions{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
constexpr std::size_t most_message_bytes = 64U << 20U;
constexpr int most_nesting = 64;

class Server {
 public:
  Server(std::string program, mcp::Limits limits) : program_(std::move(program)), limits_(limits) {
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  }

  /// Calls that are under way when the input ends are still answered.
  void serve() {
    constexpr int poll_milliseconds = 100;
    std::array<char, 1U << 16U> buffer{};
    std::string line;
    while (!should_stop()) {
      pollfd waiting{STDIN_FILENO, POLLIN, 0};
      if (poll(&waiting, 1, poll_milliseconds) <= 0) continue;
      const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
      if (count <= 0) break;
      for (const char c : std::string_view{buffer.data(), static_cast<std::size_t>(count)}) {
        if (c == '\n') take(std::exchange(line, {}));
        if (c != '\n' && line.size() <= most_message_bytes) line += c;
      }
    }
    take(line);
    calls_.clear();
  }

 private:
  struct Call {
    Json id;
    std::atomic<bool> is_cancelled = false;
    /// Must be the last member: its destructor waits for the thread, which reads the other members.
    std::future<void> work;
  };

  [[nodiscard]] bool should_stop() const { return signals_.is_pending() || is_unheard_; }

  void take(const std::string& line) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) return;
    const auto is_shallow = [](int depth, Json::parse_event_t, Json&) { return depth < most_nesting; };
    const Json message = Json::parse(line, is_shallow, false);
    if (message.is_discarded()) return refuse(nullptr, Fault::Parse, "the message is not JSON, or is over 64 MB");
    const Json id = message.is_object() ? message.value("id", Json{}) : Json{};
    if (message.contains("result") || message.contains("error")) return;
    if (!message.contains("method") || !message["method"].is_string())
      return refuse(id, Fault::Request, "the message has no method");
    try {
      dispatch(message["method"], id, message.value("params", Json::object()));
    } catch (const Json::exception&) {
      if (!id.is_null()) refuse(id, Fault::Parameters, "the parameters do not suit the method");
    }
  }

  void dispatch(const std::string& method, const Json& id, const Json& parameters) {
    if (method == "notifications/cancelled") {
      for (Call& call : calls_) call.is_cancelled = call.is_cancelled || call.id == parameters.at("requestId");
    }
    if (id.is_null()) return;
    if (method == "initialize") {
      const std::string asked = parameters.value("protocolVersion", "");
      answer(id,
             {{"protocolVersion", std::ranges::count(protocol_versions, asked) > 0 ? asked : protocol_versions.front()},
              {"capabilities", {{"tools", Json::object()}}},
              {"serverInfo", {{"name", "whycheck"}, {"version", report::version}}}});
    } else if (method == "ping") {
      answer(id, Json::object());
    } else if (method == "tools/list") {
      answer(id, {{"tools", mcp::list_tools()}});
    } else if (method == "tools/call") {
      start(id, parameters.at("name"), parameters.value("arguments", Json::object()));
    } else {
      refuse(id, Fault::Method, "there is no method " + method);
    }
  }

  /// Each call has a thread, so that pings and cancellations are heard meanwhile.
  void start(const Json& id, const std::string& name, const Json& arguments) {
    calls_.remove_if(
        [](const Call& call) { return call.work.wait_for(std::chrono::seconds{0}) == std::future_status::ready; });
    Call& call = calls_.emplace_back();
    call.id = id;
    call.work = std::async(std::launch::async, [this, &call, name, arguments] {
      const auto is_cancelled = [&] { return call.is_cancelled || should_stop(); };
      try {
        const std::optional<Json> result =
            mcp::call_tool(program_, name, arguments.is_null() ? Json::object() : arguments, limits_, is_cancelled);
        if (!result) return refuse(call.id, Fault::Parameters, "there is no tool named " + name);
        if (!is_cancelled()) answer(call.id, *result);
      } catch (const std::exception& error) {
        refuse(call.id, Fault::Internal, error.what());
      }
    });
  }

  void answer(const Json& id, const Json& result) { send({{"jsonrpc", "2.0"}, {"id", id}, {"result", result}}); }

  void refuse(const Json& id, Fault fault, const std::string& message) {
    send({{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", static_cast<int>(fault)}, {"message", message}}}});
  }

  void send(const Json& message) {
    const std::scoped_lock lock{writing_};
    if (!print(Stream::Out, report::json::text_of(message) + "\n")) is_unheard_ = true;
  }

  os::HeldSignals signals_;
  std::string program_;
  mcp::Limits limits_;
  std::mutex writing_;
  std::atomic<bool> is_unheard_ = false;
  std::list<Call> calls_;
};

}  // namespace

Command mcp_command() {
  constexpr std::uint32_t fewest_bytes = 2000;
  const auto limits = std::make_shared<mcp::Limits>();
  const auto serve = [limits](const CommandLine& line) {
    Server{os::real_path(os::find_program(line.invocation.executable)), *limits}.serve();
    return status::success;
  };
  return {.name = "mcp",
          .title = "serve run and explain to an editor or a coding assistant",
          .usage = "[FLAGS]",
          .description =
              "Serves the tools `run`, `rerun-failed` and `explain` over the Model Context Protocol, on standard input "
              "and output. An editor or a coding assistant starts it.",
          .example = "{\"mcpServers\": {\"whycheck\": {\"command\": \"whycheck\", \"args\": [\"mcp\"]}}}",
          .options = {timeout_option("the longest that one call may take (default: 600)", limits->timeout),
                      number_option("max-result", "BYTES", "cut a result down to this size (default: 50000)",
                                    limits->result_bytes, fewest_bytes)},
          .takes = Takes::Nothing,
          .formats = {},
          .run = serve};
}

}  // namespace cli
