#include "base/net/digest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <memory>
#include <vector>

#include "base/error.h"
#include "base/io/byte_stream.h"

namespace kgtrain {
namespace {

std::string digest_of(const EVP_MD* algorithm, const std::string& prefix, const std::filesystem::path& path) {
  const auto check = [&](int status) {
    if (status != 1) throw Error({.where = {path}, .cause = "OpenSSL cannot compute the checksum"});
  };
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  check(EVP_DigestInit(context.get(), algorithm));
  check(EVP_DigestUpdate(context.get(), prefix.data(), prefix.size()));
  const std::unique_ptr<ByteStream> bytes = open_bytes(path);
  std::vector<char> piece(std::size_t{1} << 18);
  while (const std::size_t count = bytes->read(piece))
    check(EVP_DigestUpdate(context.get(), piece.data(), count));
  std::vector<unsigned char> digest(EVP_MD_size(algorithm));
  check(EVP_DigestFinal(context.get(), digest.data(), nullptr));
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace

std::string sha256_of_file(const std::filesystem::path& path) { return digest_of(EVP_sha256(), "", path); }

std::string git_id_of_file(const std::filesystem::path& path) {
  return digest_of(EVP_sha1(), fmt::format("blob {}{}", std::filesystem::file_size(path), '\0'), path);
}

}  // namespace kgtrain
