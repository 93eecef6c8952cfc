#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace kgtrain {

// Answers GET and HEAD from a thread of its own. No client can make it use more than a little memory or time.
class HttpServer {
 public:
  struct Route {
    std::string content_type;
    std::function<std::string()> body;  // Called on the server's thread, at most twice a second.
  };

  // If `port` is 0 or taken, any free one is used. An address that is not this host's is an InputError.
  HttpServer(const std::string& address, int port, std::map<std::string, Route> routes);
  ~HttpServer();

  // Without a final slash.
  const std::string& url() const;

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace kgtrain
