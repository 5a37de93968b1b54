"""The official MCP client, as a host that starts a server over stdio."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

from mcp import Client, MCPError, StdioServerParameters


def use_server(program, mode, calls):
    """The revision agreed, the tools by name, and each call's (failed, text) or error code."""

    async def call(client, name, arguments):
        try:
            result = await client.call_tool(name, arguments)
        except MCPError as error:
            return error.code
        return result.is_error, result.content[0].text

    async def session():
        # -I -S: the standard library and nothing else.
        command = StdioServerParameters(command=sys.executable, args=["-I", "-S", str(program)])
        async with Client(command, mode=mode, read_timeout_seconds=60) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            return client.protocol_version, tools, [await call(client, *it) for it in calls]

    # Playwright keeps an event loop running in the main thread.
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, session()).result()
