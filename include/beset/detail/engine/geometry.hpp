// The distances, lines of sight and facts of a host's world, behind one type, for the `Position` of a snapshot.
#pragma once

#include <beset/play/world.hpp>
#include <string_view>

namespace beset::detail {

/// A creature, and where the engine has it. That differs from where its world has it once a command has moved it.
template <class Id>
struct Placement {
    Id id;
    std::optional<Coordinates> point;

    /// Requires `point`.
    [[nodiscard]] Location<Id> get_location() const { return {*point, id}; }
};

/// The members are those of `HostGeometry`. It counts its own references, so that the core needs neither <memory> nor
/// <atomic>.
template <class Id>
class Geometry {
public:
    Geometry() = default;
    Geometry(const Geometry&) = delete;
    Geometry& operator=(const Geometry&) = delete;
    virtual ~Geometry() = default;

    [[nodiscard]] virtual std::optional<int> distance(const Placement<Id>& from, const Placement<Id>& to) const = 0;
    [[nodiscard]] virtual Sight sight(const Placement<Id>& from, const Placement<Id>& to) const = 0;
    [[nodiscard]] virtual bool all_in_sight() const = 0;
    [[nodiscard]] virtual int get_distance(const Location<Id>& from, const Location<Id>& to) const = 0;
    [[nodiscard]] virtual bool has_line_of_effect(const Location<Id>& from, const Location<Id>& to) const = 0;
    [[nodiscard]] virtual Coordinates get_move_end(const Location<Id>& from, Coordinates to) const = 0;
    [[nodiscard]] virtual std::optional<int> get_fact(Id id, std::string_view name) const = 0;

    virtual void add_reference() const = 0;
    /// Deletes this after the last.
    virtual void remove_reference() const = 0;
};

/// Shares ownership of a geometry, or is null.
template <class Id>
class GeometryHandle {
public:
    GeometryHandle() = default;
    explicit GeometryHandle(const Geometry<Id>* geometry) : geometry_{geometry} {
        if (geometry_ != nullptr) geometry_->add_reference();
    }
    GeometryHandle(const GeometryHandle& other) : GeometryHandle{other.geometry_} {}
    GeometryHandle(GeometryHandle&& other) noexcept : geometry_{std::exchange(other.geometry_, nullptr)} {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
    GeometryHandle& operator=(const GeometryHandle& other) {
        return geometry_ == other.geometry_ ? *this : *this = GeometryHandle{other};
    }
    GeometryHandle& operator=(GeometryHandle&& other) noexcept {
        std::swap(geometry_, other.geometry_);
        return *this;
    }
    ~GeometryHandle() {
        if (geometry_ != nullptr) geometry_->remove_reference();
    }

    explicit operator bool() const { return geometry_ != nullptr; }
    const Geometry<Id>* operator->() const { return geometry_; }
    friend bool operator==(const GeometryHandle&, const GeometryHandle&) = default;

private:
    const Geometry<Id>* geometry_ = nullptr;
};

}  // namespace beset::detail
