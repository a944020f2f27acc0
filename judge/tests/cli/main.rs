//! Tests of the `judge` command, with real processes and files.

mod answer;
mod authoring;
mod bundle;
mod checkers;
mod ci;
mod cleanup;
mod comparing;
mod docs;
mod finding;
mod formats;
mod grading;
mod hostile_packages;
mod interactive;
mod kattis;
mod languages;
mod limits;
mod listen;
mod sandbox;
mod scoring;
mod settings;
mod shrinking;
mod stress;
mod support;
mod verify;
mod watch;
mod workspace;
