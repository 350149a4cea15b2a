// An inspector that runs on a thread of its own, and a client that talks to it.
#pragma once

#include <httplib.h>
#include <nlohmann/json.hpp>

#include <thread>

#include "tools/inspector/viewer.hpp"

namespace gentity::test {

using Json = nlohmann::json;

class Visitor {
 public:
  /// Without the slash at its end, as `Origin` has it.
  explicit Visitor(const std::string& url) : origin(url.substr(0, url.size() - 1)), http(origin) {
    http.set_read_timeout(std::chrono::minutes(5));
  }

  /// A refusal comes back with its `status` added.
  Json get(const std::string& route) { return parsed(http.Get("/api/" + route)); }
  Json post(const std::string& route, const Json& body = Json::object()) {
    return parsed(http.Post("/api/" + route, body.dump(), "application/json"));
  }

  /// The JSON at the front of a packet.
  Json head_of(const std::string& route) {
    const std::string packet = http.Get("/api/" + route)->body;
    std::uint32_t length = 0;
    std::memcpy(&length, packet.data(), sizeof length);
    return Json::parse(packet.substr(sizeof length, length));
  }

  /// Reads the stream until a status fits.
  Json await(const std::function<bool(const Json&)>& fits) {
    Json status;
    std::string unread;
    httplib::Client reader(origin);
    reader.set_read_timeout(std::chrono::minutes(1));
    reader.Get("/api/stream", [&](const char* bytes, std::size_t size) {
      unread.append(bytes, size);
      for (std::size_t end = 0; (end = unread.find("\n\n")) != std::string::npos; unread.erase(0, end + 2)) {
        status = Json::parse(unread.substr(0, end).substr(std::string_view("data: ").size()));
        if (fits(status)) return false;
      }
      return true;
    });
    if (status.is_null() || !fits(status)) throw std::runtime_error("the stream ended at " + status.dump());
    return status;
  }

  std::string origin;
  httplib::Client http;

 private:
  static Json parsed(const httplib::Result& result) {
    if (!result) throw std::runtime_error("no reply: " + to_string(result.error()));
    Json document = Json::parse(result->body);
    if (result->status != inspector::http_status::ok) document["status"] = result->status;
    return document;
  }
};

struct HasViewer {
  inspector::Viewer viewer;
};

class ServedViewer : HasViewer, public Visitor {
 public:
  explicit ServedViewer(std::function<inspector::LevelSource()> load)
      : HasViewer{{std::move(load), 0}}, Visitor(viewer.url()) {}
  explicit ServedViewer(const std::filesystem::path& recording)
      : HasViewer{{replay::Recording::open(recording), {}, 0}}, Visitor(viewer.url()) {}

 private:
  std::jthread worker_{[this](const std::stop_token& stop) {
    while (!stop.stop_requested()) viewer.work();
  }};
};

}  // namespace gentity::test
