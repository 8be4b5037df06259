import { Controller, Get } from '@nestjs/common';
import { Choice, Output, Text } from '../../platform/api/fields.js';
import { Returns } from '../../platform/api/operations.js';
import { Allow } from '../../platform/auth/access.js';
import { VERSION } from '../../platform/version.js';

@Output('The server is up.')
export class Health {
  @Choice(['ok'], 'Its state.') status!: 'ok';
  @Text('The version of Sightline.') version!: string;
}

@Controller('health')
export class HealthController {
  @Get()
  @Allow('anyone')
  @Returns(Health, 'See that the server is up')
  get(): Health {
    return { status: 'ok', version: VERSION };
  }
}
