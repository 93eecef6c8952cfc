#include "launch/serve/exchange.h"

#include <boost/asio/ip/address.hpp>
#include <nlohmann/json.hpp>

#include "inference/generation.h"

namespace kgtrain {

HttpReply error_reply(HttpStatus status, const std::string& cause) {
  return {status, dump_generated({{"error", cause}}) + "\n"};
}

bool is_loopback(const std::string& address) {
  boost::system::error_code invalid;
  return boost::asio::ip::make_address(address, invalid).is_loopback();
}

}  // namespace kgtrain
