// How a command says whether the rules let it happen.
#pragma once

#include <beset/detail/script/call.hpp>
#include <beset/detail/text/reasons.hpp>

namespace beset::script {

/// Adds `key=yes`, or `key=no` and a `reason`, or keeps the error. True if it was done.
template <std::derived_from<Verdict> T>
bool report(Call& call, const char* key, const Result<T>& verdict) {
    if (!verdict) {
        call.fail(verdict.error());
        return false;
    }
    call.reply.add(key, verdict->done());
    if (!verdict->done()) call.reply.add("reason", to_string(verdict->refusal, call.rules()));
    return verdict->done();
}

}  // namespace beset::script
