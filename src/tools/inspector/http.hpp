// Requests and replies as plain values, so that only the HTTP server knows the HTTP library.
#pragma once

#include <map>
#include <stdexcept>
#include <string>

namespace gentity::inspector {

namespace http_status {
inline constexpr int ok = 200;
inline constexpr int bad_request = 400;
inline constexpr int forbidden = 403;
inline constexpr int not_found = 404;
inline constexpr int wrong_method = 405;
inline constexpr int conflict = 409;
inline constexpr int length_required = 411;
inline constexpr int too_large = 413;
inline constexpr int wrong_type = 415;
inline constexpr int failed = 500;
inline constexpr int unavailable = 503;
}  // namespace http_status

struct HttpRequest {
  std::string method;
  std::string path;
  std::map<std::string, std::string, std::less<>> query;
  std::string body;
};

struct HttpResponse {
  std::string body;
  std::string_view type = "application/json";
  int status = http_status::ok;
  std::string file_name;  ///< If set, the browser saves the body under it. It must be safe in a header.
};

/// Refuses a request with an HTTP status. A handler's `InputError` becomes the status 400.
struct HttpError : std::runtime_error {
  HttpError(int http_status, const std::string& reason) : runtime_error(reason), status(http_status) {}

  int status;
};

}  // namespace gentity::inspector
