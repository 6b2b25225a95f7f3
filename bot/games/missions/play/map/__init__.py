"""A mission on the shared map, as the map's hooks see it."""
