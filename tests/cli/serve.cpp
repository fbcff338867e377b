// The guards of `explore serve`, tried on a server of the test's own on loopback.

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <random>
#include <thread>

#include "program.hpp"

using namespace program;
using Catch::Contains;

namespace {

class Connection {
 public:
  explicit Connection(int port, const char* loopback = "127.0.0.1") {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    inet_pton(AF_INET, loopback, &address.sin_addr);
    is_open = connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { close(socket_); }

  /// False if the server has closed it.
  bool put(const std::string& bytes) const {
    return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) >= 0;
  }

  /// Waits until the server closes it.
  [[nodiscard]] std::string rest() const {
    std::string bytes;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = recv(socket_, buffer.data(), buffer.size(), 0)) > 0;)
      bytes.append(buffer.data(), count);
    return bytes;
  }

  bool is_open = false;

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

int status_of(const std::string& reply) {
  return reply.size() > 12 ? std::stoi(reply.substr(9, 3)) : 0;
}

class Server {
 public:
  explicit Server(const Folder& folder, const std::string& arguments = "sum.json --data rows.csv")
      : folder_(folder) {
    folder.write("rows.csv", "a,b\n0.25,0.5\n0.875,0.75\n");
    const Outcome started =
        folder.shell("rm -f address; mkfifo address\n(explore serve " + arguments +
                     " >address 2>log & echo $! >pid; wait $!; echo $? >status) >/dev/null &\n"
                     "head -n 1 address; until [ -s pid ]; do sleep 0.01; done");
    CAPTURE(folder.read("log"));
    REQUIRE_THAT(started.out, Catch::Matches("http://127\\.0\\.0\\.1:[0-9]+/[0-9a-f]{32}/\n"));
    port = std::stoi(started.out.substr(17));
    host = "127.0.0.1:" + std::to_string(port);
    path = started.out.substr(7 + host.size(), 34);
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server() { (void)stop(); }

  /// Gives the exit status.
  [[nodiscard]] std::string stop() const {
    return folder_
        .shell("[ -s status ] || kill $(cat pid); until [ -s status ]; do sleep 0.01; done; cat status")
        .out;
  }

  [[nodiscard]] std::string exchange(const std::string& first_line, const std::string& headers,
                                     const std::string& body = "") const {
    const Connection connection(port);
    connection.put(first_line + " HTTP/1.1\r\nConnection: close\r\n" + headers + "\r\n" + body);
    return connection.rest();
  }
  [[nodiscard]] std::string get(const std::string& target) const {
    return exchange("GET " + target, "Host: " + host + "\r\n");
  }
  [[nodiscard]] std::string post(const std::string& body, const std::string& headers = "") const {
    return exchange("POST " + path + "ask",
                    "Host: " + host + "\r\nContent-Length: " + std::to_string(body.size()) + "\r\n" + headers,
                    body);
  }

  int port = 0;
  std::string host;
  std::string path;  ///< The secret, between slashes.

 private:
  const Folder& folder_;
};

const std::string question =
    R"({"channel": "a", "serial": 1, "ask": "row", "measure": "nearest", "x": [0.25, 0.5]})";

Json body_of(const std::string& reply) {
  return Json::parse(reply.substr(reply.find("\r\n\r\n")));
}

}  // namespace

TEST_CASE("the server lets in only its own page, with the secret, and goes on after every refusal") {
  const Folder folder;
  const Server server(folder);
  // Neither of these two ever ends its request, and neither holds the rest up.
  const Connection idle(server.port);
  idle.put("GET " + server.path + " HTTP/1.1\r\n");
  std::future<bool> is_trickle_cut_off = std::async(std::launch::async, [&] {
    const Connection trickle(server.port);
    for (int sent = 0; sent < 600; ++sent) {
      if (!trickle.put("G")) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return false;
  });

  const std::string page = server.get(server.path);
  CHECK(status_of(page) == 200);
  CHECK_THAT(page,
             Contains("0.875") && Contains("Cache-Control: no-store") && Contains("connect-src 'self'"));
  CHECK_FALSE(
      Connection(server.port, "127.0.0.2").is_open);  // As it would be if it listened on all addresses.

  std::string wrong = server.path;
  wrong[32] = wrong[32] == '0' ? '1' : '0';
  const std::string port = std::to_string(server.port);
  const std::string get = "GET " + server.path;
  for (const std::string& reply :
       {server.get("/"), server.get(wrong), server.get(server.path.substr(0, 20)), server.get("/rows.csv"),
        server.exchange(get, ""), server.exchange(get, "Host: other.test:" + port + "\r\n"),
        server.exchange(get, "Host: 127.0.0.1.other.test:" + port + "\r\n"),
        server.exchange(get, "Host: 127.0.0.1\r\n"), server.post(question, "Origin: http://other.test\r\n"),
        server.post(question, "Origin: null\r\n"), server.post(question, "Origin: http://127.0.0.1:1\r\n"),
        server.exchange("OPTIONS " + server.path + "ask",
                        "Host: " + server.host + "\r\nOrigin: http://other.test\r\n")}) {
    CHECK(status_of(reply) == 403);
    CHECK(body_of(reply).size() == 1);
    CHECK_THAT(reply, !Contains(server.path) && !Contains("Access-Control"));
  }
  CHECK(status_of(server.exchange(get, "Host: localhost:" + port + "\r\n")) == 200);

  for (const char* file : {"rows.csv", "sum.json", "../rows.csv", "%2e%2e/rows.csv", "ask/"})
    CHECK(status_of(server.get(server.path + file)) == 404);
  CHECK(status_of(server.get(server.path + "ask")) == 405);
  CHECK(status_of(server.exchange("DELETE " + server.path, "Host: " + server.host + "\r\n")) == 405);

  const std::string post = "POST " + server.path + "ask";
  const std::string host = "Host: " + server.host + "\r\n";
  CHECK(status_of(server.exchange(post, host + "Content-Length: 1048577\r\n")) == 413);
  CHECK(status_of(server.exchange(post, host + "Transfer-Encoding: chunked\r\n", "100001\r\n")) == 413);
  CHECK(status_of(server.exchange(get, host + "Padding: " + std::string(33'000, 'a') + "\r\n")) != 200);
  CHECK(status_of(server.exchange("nonsense", "")) == 400);
  CHECK_THAT(body_of(server.post("{\"ask\": ")).at("error"), Contains("JSON"));
  Connection(server.port)
      .put(post + " HTTP/1.1\r\n" + host + "Content-Length: " + std::to_string(question.size()) + "\r\n\r\n" +
           question);

  const Json reply = body_of(server.post(question, "Origin: http://" + server.host + "\r\n"));
  CHECK(reply["row"]["distance"] == near(0.25 / std::sqrt(2)));
  CHECK(idle.rest().empty());
  CHECK(is_trickle_cut_off.get());
  CHECK(server.stop() == "0\n");
}

TEST_CASE("a newer question cancels one that would take a minute, and so does stopping the server") {
  const Folder folder;
  // With forty features and so many neurons, no share is ever exact.
  std::mt19937 random(1);
  const auto layer = [&](int rows, int columns, const char* activation) {
    std::vector weights(rows, std::vector<double>(columns));
    for (auto& row : weights)
      std::generate(row.begin(), row.end(), [&] { return static_cast<double>(random() % 2001) / 1000 - 1; });
    return Json{{"weights", weights}, {"bias", std::vector(rows, 0.0)}, {"activation", activation}};
  };
  Json features = Json::array();
  for (int i = 0; i < 40; ++i)
    features.push_back({{"name", "f" + std::to_string(i)}, {"min", -1}, {"max", 1}});
  folder.write(
      "wide.json",
      Json{{"features", features}, {"layers", {layer(40, 40, "relu"), layer(3, 40, "identity")}}}.dump());
  const Json x = std::vector(40, 0.0);
  const Server server(
      folder, "wide.json --time-limit 0 --threads 1 --instance=" + x.dump().substr(1, x.dump().size() - 2));
  const auto slow = [&](int serial) {
    return std::async(std::launch::async, [&, serial] {
      return server.post(Json{
          {"channel", "a/slow"}, {"serial", serial}, {"ask", "row"}, {"measure", "probabilities"}, {"x", x}}
                             .dump());
    });
  };
  std::future<std::string> older = slow(1);
  // Until the slow one has arrived there is nothing to cancel.
  do {
    CHECK(status_of(server.post(Json{{"channel", "a"}, {"serial", 2}, {"ask", "row"}, {"x", x}}.dump())) ==
          200);
  } while (older.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready);
  CHECK(status_of(older.get()) == 409);

  std::future<std::string> last = slow(3);
  CHECK(status_of(server.get(server.path)) == 200);
  CHECK(server.stop() == "0\n");
  CHECK(status_of(last.get()) != 200);
}

TEST_CASE("serve says why it cannot start, and each start has its own secret") {
  const Folder folder;
  const Server server(folder);
  folder.refuses("serve sum.json --data rows.csv --port " + std::to_string(server.port),
                 {"--port", "in use"});
  folder.refuses("serve sum.json --data rows.csv --port 70000", {"--port", "65535"});
  folder.refuses("serve sum.json --data rows.csv --fix c", {"--fix", "no feature"});
  folder.refuses("serve sum.json", {"--data"});
  const Folder second;
  CHECK(Server(second).path != server.path);
}
