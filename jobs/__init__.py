"""Runs train in worker processes, which visitors share fairly and watch at their own pace."""
