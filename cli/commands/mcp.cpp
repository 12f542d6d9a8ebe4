// The Model Context Protocol on standard input and output: JSON-RPC, one message to a line.
#include <poll.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <list>
#include <memory>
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
  Internal = -32603,
  Version = -32022
};

/// In this version there is no `initialize`, and each request names the version in its `_meta`.
constexpr std::string_view stateless_version = "2026-07-28";
constexpr const char* version_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::array<std::string_view, 4> protocol_versions{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
constexpr std::size_t most_message_bytes = 64U << 20U;
constexpr int most_nesting = 64;

Json server_info() { return {{"name", "whycheck"}, {"version", report::version}}; }

Json supported_versions() {
  Json versions = protocol_versions;
  versions.insert(versions.begin(), stateless_version);
  return versions;
}

bool is_stateless(const Json& parameters) {
  return parameters.value("_meta", Json::object()).value(version_key, "") == stateless_version;
}

/// `result` as the version of the request wants it.
Json completed(Json result, const Json& parameters) {
  if (!is_stateless(parameters)) return result;
  result["resultType"] = "complete";
  result["_meta"]["io.modelcontextprotocol/serverInfo"] = server_info();
  return result;
}

/// For a result that stays the same as long as this program does.
Json cacheable(Json result, const Json& parameters) {
  constexpr int hour_in_milliseconds = 3'600'000;
  if (is_stateless(parameters)) result.update({{"ttlMs", hour_in_milliseconds}, {"cacheScope", "public"}});
  return completed(std::move(result), parameters);
}

/// The replies to one line of input. They are sent when the last call of that line lets go of this, so that a batch is
/// answered with one array.
class Replies {
 public:
  Replies(std::function<void(const Json&)> send, bool is_batch) : send_(std::move(send)), is_batch_(is_batch) {}
  Replies(const Replies&) = delete;
  Replies& operator=(const Replies&) = delete;
  ~Replies() {  // NOLINT(bugprone-exception-escape): only if memory runs out.
    if (!replies_.empty()) send_(is_batch_ ? replies_ : replies_.front());
  }

  void answer(const Json& id, const Json& result) { add({{"jsonrpc", "2.0"}, {"id", id}, {"result", result}}); }

  /// JSON-RPC gives an unknown id as null, but MCP forbids that and leaves it out.
  void refuse(const Json& id, Fault fault, const std::string& message, const Json& data = {}) {
    Json reply{{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", static_cast<int>(fault)}, {"message", message}}}};
    if (!data.is_null()) reply["error"]["data"] = data;
    if (id.is_null()) reply.erase("id");
    add(std::move(reply));
  }

 private:
  void add(Json reply) {
    const std::scoped_lock lock{adding_};
    replies_.push_back(std::move(reply));
  }

  std::function<void(const Json&)> send_;
  bool is_batch_;
  std::mutex adding_;
  Json replies_ = Json::array();
};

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
    const bool is_batch = message.is_array() && !message.empty();
    const auto replies = std::make_shared<Replies>([this](const Json& reply) { send(reply); }, is_batch);
    if (message.is_discarded()) return replies->refuse({}, Fault::Parse, "the message is not JSON, or is over 64 MB");
    if (!is_batch) return take_message(message, replies);
    for (const Json& each : message) take_message(each, replies);
  }

  void take_message(const Json& message, const std::shared_ptr<Replies>& replies) {
    const Json id = message.is_object() ? message.value("id", Json{}) : Json{};
    if (message.contains("result") || message.contains("error")) return;
    if (message.contains("id") && !id.is_string() && !id.is_number())
      return replies->refuse({}, Fault::Request, "an id must be a string or a number");
    if (!message.contains("method") || !message["method"].is_string())
      return replies->refuse(id, Fault::Request, "the message has no method");
    try {
      dispatch(message["method"], id, message.value("params", Json::object()), replies);
    } catch (const Json::exception&) {
      if (!id.is_null()) replies->refuse(id, Fault::Parameters, "the parameters do not suit the method");
    }
  }

  void dispatch(const std::string& method, const Json& id, const Json& parameters,
                const std::shared_ptr<Replies>& replies) {
    if (method == "notifications/cancelled") {
      for (Call& call : calls_) call.is_cancelled = call.is_cancelled || call.id == parameters.at("requestId");
    }
    if (id.is_null()) return;
    const Json meta = parameters.value("_meta", Json::object());
    const Json versions = supported_versions();
    if (meta.contains(version_key) &&
        std::find(versions.begin(), versions.end(), meta[version_key]) == versions.end()) {
      replies->refuse(id, Fault::Version, "this version of the protocol is not supported",
                      {{"supported", versions}, {"requested", meta[version_key]}});
    } else if (is_stateless(parameters) ? !meta.contains("io.modelcontextprotocol/clientCapabilities")
                                        : method == "server/discover") {
      replies->refuse(id, Fault::Parameters, "_meta must have the protocol's version and the client's capabilities");
    } else if (method == "server/discover") {
      replies->answer(
          id, cacheable({{"supportedVersions", versions}, {"capabilities", {{"tools", Json::object()}}}}, parameters));
    } else if (method == "initialize") {
      const std::string asked = parameters.value("protocolVersion", "");
      replies->answer(id, {{"protocolVersion",
                            std::ranges::count(protocol_versions, asked) > 0 ? asked : protocol_versions.front()},
                           {"capabilities", {{"tools", Json::object()}}},
                           {"serverInfo", server_info()}});
    } else if (method == "ping" && !is_stateless(parameters)) {
      replies->answer(id, Json::object());
    } else if (method == "tools/list") {
      replies->answer(id, cacheable({{"tools", mcp::list_tools()}}, parameters));
    } else if (method == "tools/call") {
      start(id, parameters.at("name"), parameters, replies);
    } else {
      replies->refuse(id, Fault::Method, "there is no method " + method);
    }
  }

  /// Each call has a thread, so that pings and cancellations are heard meanwhile.
  void start(const Json& id, const std::string& name, const Json& parameters, std::shared_ptr<Replies> held) {
    calls_.remove_if(
        [](const Call& call) { return call.work.wait_for(std::chrono::seconds{0}) == std::future_status::ready; });
    Call& call = calls_.emplace_back();
    call.id = id;
    call.work = std::async(std::launch::async, [this, &call, name, parameters, held = std::move(held)]() mutable {
      // The future keeps this lambda alive, and must not keep a batch waiting.
      const std::shared_ptr<Replies> replies = std::move(held);
      const auto is_cancelled = [&] { return call.is_cancelled || should_stop(); };
      try {
        const Json arguments = parameters.value("arguments", Json{});
        const std::optional<Json> result =
            mcp::call_tool(program_, name, arguments.is_null() ? Json::object() : arguments, limits_, is_cancelled);
        if (!result) return replies->refuse(call.id, Fault::Parameters, "there is no tool named " + name);
        if (!is_cancelled()) replies->answer(call.id, completed(*result, parameters));
      } catch (const std::exception& error) {
        replies->refuse(call.id, Fault::Internal, error.what());
      }
    });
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
              "Serves `run`, `review`, `explain`, `accept`, `lint` and `run --audit` as tools over the Model Context "
              "Protocol, on standard input and output. An editor or a coding assistant starts it.",
          .example = "{\"mcpServers\": {\"whycheck\": {\"command\": \"whycheck\", \"args\": [\"mcp\"]}}}",
          .options = {timeout_option("the longest that one call may take (default: 600)", limits->timeout),
                      number_option("max-result", "BYTES", "cut a result down to this size (default: 50000)",
                                    limits->result_bytes, fewest_bytes)},
          .takes = Takes::Nothing,
          .formats = {},
          .run = serve};
}

}  // namespace cli
