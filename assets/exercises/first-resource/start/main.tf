# Write a resource block here.
